package mariadb_test

import (
	"fmt"
	"time"

	"github.com/setwright/setwright/mariadb"
	"github.com/setwright/setwright/workload"
)

func Example() {
	spec := mariadb.Spec{
		Spec:      workload.Spec{Name: "db", Namespace: "demo", Version: "11.4.14"},
		Databases: []mariadb.Database{{Name: "app"}},
	}
	secrets, err := mariadb.Credentials(spec, nil, time.Now())
	if err != nil {
		panic(err)
	}
	for _, secret := range secrets {
		fmt.Println(secret.Name)
	}
	// Output:
	// db-root
	// db-user-app
	// db-ca
	// db-tls
	// db-ca.crt
}
