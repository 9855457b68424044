package provider_test

import (
	"testing"
	"time"

	"github.com/setwright/setwright/internal/testutil"
	"github.com/setwright/setwright/provider"
)

func TestCredentialsGeneratesRandomImmutableKey(t *testing.T) {
	spec := testutil.ParseSpec[provider.Spec](t, minimalSpec+"tls: {openShift: true}")
	first, second := testutil.Must(provider.Credentials(spec, nil, time.Now())), testutil.Must(provider.Credentials(spec, nil, time.Now()))
	key := string(first[0].Data["Key"])
	if len(first) != 1 || len(key) != 1024 || key == string(second[0].Data["Key"]) || !*first[0].Immutable {
		t.Errorf("Credentials returned %d Secrets and a key of %d bytes; expected one immutable Secret with a random key of 1024 bytes", len(first), len(key))
	}
}
