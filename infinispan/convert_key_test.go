package infinispan_test

import (
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/x509"
	"encoding/pem"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/setwright/setwright/internal/testutil"
)

// runConvertKey returns the combined output of files/convert-key.sh for keyPEM.
func runConvertKey(t *testing.T, keyPEM string) (string, error) {
	t.Helper()
	if _, err := exec.LookPath("bash"); err != nil || runtime.GOOS != "linux" {
		t.Skip("convert-key.sh requires bash and GNU coreutils")
	}
	keyPath := filepath.Join(t.TempDir(), "tls.key")
	if err := os.WriteFile(keyPath, []byte(keyPEM), 0o600); err != nil {
		t.Fatal(err)
	}
	output, err := exec.CommandContext(t.Context(), "bash", "files/convert-key.sh", keyPath).CombinedOutput()
	return string(output), err
}

func encodePEM(blockType string, content []byte) string {
	return string(pem.EncodeToMemory(&pem.Block{Type: blockType, Bytes: content}))
}

func TestConvertKeyWritesPKCS8ForECPrivateKey(t *testing.T) {
	for _, curve := range []elliptic.Curve{elliptic.P256(), elliptic.P384(), elliptic.P521()} {
		key := testutil.Must(ecdsa.GenerateKey(curve, rand.Reader))
		keyPEM := encodePEM("EC PRIVATE KEY", testutil.Must(x509.MarshalECPrivateKey(key)))
		for name, input := range map[string]string{
			"key only":        keyPEM,
			"with parameters": encodePEM("EC PARAMETERS", []byte("ignored")) + keyPEM,
			"CRLF":            strings.ReplaceAll(keyPEM, "\n", "\r\n"),
			"PKCS8":           encodePEM("PRIVATE KEY", testutil.Must(x509.MarshalPKCS8PrivateKey(key))),
		} {
			t.Run(curve.Params().Name+" "+name, func(t *testing.T) {
				output, err := runConvertKey(t, input)
				block, rest := pem.Decode([]byte(output))
				if err != nil || block == nil || block.Type != "PRIVATE KEY" || len(rest) > 0 {
					t.Fatalf("output %q and error %v, expected one PRIVATE KEY block", output, err)
				}
				if actual, err := x509.ParsePKCS8PrivateKey(block.Bytes); err != nil || !key.Equal(actual) {
					t.Errorf("the output differs from the input key; error %v", err)
				}
			})
		}
	}
}

func TestConvertKeyRejectsUnreadableECPrivateKey(t *testing.T) {
	for name, block := range map[string]*pem.Block{
		"encrypted":      {Headers: map[string]string{"Proc-Type": "4,ENCRYPTED"}, Bytes: []byte("ciphertext")},
		"not DER":        {Bytes: []byte("text")},
		"no named curve": {Bytes: []byte{0x30, 6, 2, 1, 1, 4, 1, 7}},
	} {
		t.Run(name, func(t *testing.T) {
			block.Type = "EC PRIVATE KEY"
			const expected = "must be unencrypted and use a named curve"
			if output, err := runConvertKey(t, string(pem.EncodeToMemory(block))); err == nil || !strings.Contains(output, expected) {
				t.Errorf("output %q and error %v, expected a failure with %q", output, err, expected)
			}
		})
	}
}
