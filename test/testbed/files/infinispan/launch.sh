#!/bin/bash
# Stands in for the public image's entry point, and keeps its interface: the
# identities batch runs first, arguments are split at spaces again, and
# JAVA_OPTIONS comes after the default options.
set -e
[[ -z $IDENTITIES_BATCH ]] || "$ISPN_HOME/bin/cli.sh" --file "$IDENTITIES_BATCH"
read -ra arguments <<<"$*"
read -ra options <<<"$JAVA_OPTIONS"
[[ $* == *--bind-address* ]] || arguments+=(--bind-address=0.0.0.0)
exec java -XX:+ExitOnOutOfMemoryError -Djava.net.preferIPv4Stack=true \
  -Djava.util.logging.manager=org.apache.logging.log4j.jul.LogManager \
  -Dinfinispan.server.home.path="$ISPN_HOME" "${options[@]}" \
  -classpath "$ISPN_HOME/boot/*:$ISPN_HOME/lib/*" org.infinispan.server.loader.Loader org.infinispan.server.Bootstrap "${arguments[@]}"
