<configuration>
  <!-- Standard output is for results, and is how child JVMs answer. -->
  <appender name="errors" class="ch.qos.logback.core.ConsoleAppender">
    <target>System.err</target>
    <encoder>
      <pattern>%level %logger: %message%n</pattern>
    </encoder>
  </appender>
  <root level="WARN">
    <appender-ref ref="errors"/>
  </root>
</configuration>
