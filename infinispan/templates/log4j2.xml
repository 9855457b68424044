<!-- The server reads this file again when it changes. -->
<Configuration name="infinispan" monitorInterval="10" shutdownHook="disable">
  <Appenders>
    <Console name="STDOUT">
      <PatternLayout pattern="%d{yyyy-MM-dd HH:mm:ss,SSS} %-5p (%t) [%c] %m%throwable%n"/>
    </Console>
  </Appenders>
  <Loggers>
    <Root level="INFO">
      <AppenderRef ref="STDOUT"/>
    </Root>
    {{- range $category, $level := .}}
    <Logger name="{{$category}}" level="{{$level}}"/>
    {{- end}}
  </Loggers>
</Configuration>
