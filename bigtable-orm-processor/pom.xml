<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.github.bigtableorm</groupId>
    <artifactId>bigtable-orm-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>bigtable-orm-processor</artifactId>
  <name>Bigtable ORM processor</name>
  <description>Generates key builders, entities and repositories. Belongs on the processor path only.</description>

  <dependencies>
    <dependency>
      <groupId>com.palantir.javapoet</groupId>
      <artifactId>javapoet</artifactId>
      <version>${javapoet.version}</version>
    </dependency>
    <dependency>
      <groupId>org.jspecify</groupId>
      <artifactId>jspecify</artifactId>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>io.github.bigtableorm</groupId>
      <artifactId>bigtable-orm-core</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>com.google.cloud</groupId>
      <artifactId>google-cloud-bigtable-emulator-core</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.junit.jupiter</groupId>
      <artifactId>junit-jupiter</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.assertj</groupId>
      <artifactId>assertj-core</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.mockito</groupId>
      <artifactId>mockito-core</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <testResources>
      <testResource>
        <directory>../bigtable-orm-core/src/test/resources/legacy</directory>
        <targetPath>legacy</targetPath>
      </testResource>
    </testResources>
    <plugins>
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <executions>
          <execution>
            <!-- The service file names a processor that is not compiled yet. -->
            <id>default-compile</id>
            <configuration>
              <proc>none</proc>
            </configuration>
          </execution>
          <execution>
            <!-- The tests use generated code. The processor is found on their class path, which rules out Error Prone. -->
            <id>default-testCompile</id>
            <configuration>
              <annotationProcessorPaths combine.self="override"/>
              <annotationProcessors>
                <annotationProcessor>io.github.bigtableorm.processor.BigtableProcessor</annotationProcessor>
              </annotationProcessors>
              <compilerArgs combine.self="override">
                <arg>-Xlint:all,-processing,-classfile</arg>
              </compilerArgs>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <profile>
      <id>checks</id>
      <activation>
        <property>
          <name>!quick</name>
        </property>
      </activation>
      <build>
        <plugins>
          <plugin>
            <artifactId>maven-compiler-plugin</artifactId>
            <executions>
              <execution>
                <!-- So Error Prone gets a pass of its own over the tests, once their code has been generated. -->
                <id>check-tests</id>
                <phase>process-test-classes</phase>
                <goals>
                  <goal>testCompile</goal>
                </goals>
                <configuration>
                  <compileSourceRoots>
                    <root>${project.build.testSourceDirectory}</root>
                    <root>${project.build.directory}/generated-test-sources/test-annotations</root>
                  </compileSourceRoots>
                  <generatedTestSourcesDirectory>${project.build.directory}/checked-tests/generated</generatedTestSourcesDirectory>
                  <outputDirectory>${project.build.directory}/checked-tests/classes</outputDirectory>
                  <proc>none</proc>
                  <compilerArgs combine.children="append">
                    <arg>${error-prone.test}</arg>
                  </compilerArgs>
                </configuration>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>
