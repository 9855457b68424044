<infinispan xmlns="urn:infinispan:config:{{.Series}}" xmlns:server="urn:infinispan:server:{{.Series}}">
{{- range .Relay}}
  <jgroups>
    <stack name="sites" extends="tcp">
      <TCP bind_port="7900" port_range="0"{{if .Host}} external_addr="{{.Host}}" external_port="{{.Port}}"{{end}}/>
      {{- if .Host}}
      <TCPPING initial_hosts="{{printf "${%s}" .PeersProperty}}" port_range="0" stack.combine="REPLACE" stack.position="MPING"/>
      {{- else}}
      <dns.DNS_PING dns_query="{{printf "${%s}" .PeersProperty}}" stack.combine="REPLACE" stack.position="MPING"/>
      {{- end}}
      <!-- It needs a second port, which no Service leads to. -->
      <FD_SOCK2 stack.combine="REMOVE"/>
    </stack>
    <stack name="relayed" extends="kubernetes">
      <relay.RELAY2 xmlns="urn:org:jgroups" site="{{.Site}}" max_site_masters="1"/>
      <remote-sites default-stack="sites">
        {{- range .Sites}}
        <remote-site name="{{.}}"/>
        {{- end}}
      </remote-sites>
    </stack>
  </jgroups>
{{- end}}
  <cache-container name="default" statistics="true">
    <transport cluster="{{.Name}}" node-name="${env.POD_NAME}" machine="${env.NODE_NAME}" stack="{{if .Relay}}relayed{{else}}kubernetes{{end}}"
      {{- if .MemberTLS}} server:security-realm="members"{{end}}/>
    <!-- The default would block the start after a kill. -->
    <global-state unclean-shutdown-action="IGNORE"/>
    {{- if .Authorization}}
    <security>
      {{- if .CertificateLogin}}
      <authorization group-only-mapping="false">
        <common-name-role-mapper/>
      </authorization>
      {{- else}}
      <authorization/>
      {{- end}}
    </security>
    {{- end}}
    {{- if .CacheBytes}}
    <distributed-cache name="default" owners="{{.CacheOwners}}" statistics="true">
      <memory storage="OFF_HEAP" max-size="{{.CacheBytes}}" when-full="REMOVE"/>
    </distributed-cache>
    {{- end}}
  </cache-container>
  <server xmlns="urn:infinispan:server:{{.Series}}">
    <interfaces>
      <interface name="public">
        <inet-address value="${infinispan.bind.address}"/>
      </interface>
    </interfaces>
    <socket-bindings default-interface="public" port-offset="0">
      <socket-binding name="default" port="11222"/>
      <socket-binding name="admin" port="11223"/>
    </socket-bindings>
    <security>
      <security-realms>
        <security-realm name="default">
          {{- if .Keystore}}
          <server-identities>
            <ssl>
              {{- if eq .Keystore "PKCS12"}}
              <keystore path="/etc/encrypt/keystore/keystore.p12" password="${env.KEYSTORE_PASSWORD}"{{with .Alias}} alias="{{.}}"{{end}}/>
              {{- else}}
              <keystore path="keystore.pem" password=""/>
              {{- end}}
              {{- if eq .Truststore "PKCS12"}}
              <truststore path="/etc/encrypt/truststore/truststore.p12" password="${env.TRUSTSTORE_PASSWORD}"/>
              {{- else if .Truststore}}
              <truststore path="truststore.pem" password=""/>
              {{- end}}
            </ssl>
          </server-identities>
          {{- end}}
          {{- if .CertificateLogin}}
          <truststore-realm/>
          {{- else if .PasswordLogin}}
          <properties-realm groups-attribute="Roles">
            <user-properties path="user-passwords.properties" plain-text="true"/>
            <group-properties path="user-roles.properties"/>
          </properties-realm>
          {{- end}}
        </security-realm>
        <security-realm name="admin">
          {{- if .MemberTLS}}
          <server-identities>
            <ssl>
              <keystore path="member.pem" password=""/>
            </ssl>
          </server-identities>
          {{- end}}
          <properties-realm groups-attribute="Roles">
            <user-properties path="admin-passwords.properties" plain-text="true"/>
            <group-properties path="admin-roles.properties"/>
          </properties-realm>
        </security-realm>
        {{- if .MemberTLS}}
        <security-realm name="members">
          <server-identities>
            <ssl>
              <keystore path="member.pem" password=""/>
              <truststore path="/etc/encrypt/member/ca.crt" password=""/>
            </ssl>
          </server-identities>
        </security-realm>
        {{- end}}
      </security-realms>
    </security>
    <endpoints>
      <endpoint socket-binding="default" security-realm="default"{{if .Truststore}} require-ssl-client-auth="true"{{end}}/>
      <endpoint socket-binding="admin" security-realm="admin">
        <rest-connector name="admin">
          <authentication mechanisms="BASIC"/>
        </rest-connector>
      </endpoint>
    </endpoints>
  </server>
</infinispan>
