#!/bin/bash
# Stands in for the distribution's command-line tool.
read -ra options <<<"$CLI_JAVA_OPTIONS"
exec java -XX:TieredStopAtLevel=1 -Dinfinispan.server.home.path="$ISPN_HOME" "${options[@]}" \
  -classpath "$ISPN_HOME/lib/*" org.infinispan.cli.commands.CLI "$@"
