<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.github.bigtableorm</groupId>
    <artifactId>bigtable-orm-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>benchmarks</artifactId>
  <name>Bigtable ORM benchmarks</name>
  <description>Repositories against hand-written client code. Never published.</description>

  <properties>
    <jmh.version>1.37</jmh.version>
    <maven.install.skip>true</maven.install.skip>
    <maven.deploy.skip>true</maven.deploy.skip>
    <maven.javadoc.skip>true</maven.javadoc.skip>
    <maven.source.skip>true</maven.source.skip>
  </properties>

  <dependencies>
    <dependency>
      <groupId>io.github.bigtableorm</groupId>
      <artifactId>bigtable-orm-spring-boot-starter</artifactId>
    </dependency>
    <dependency>
      <groupId>com.google.cloud</groupId>
      <artifactId>google-cloud-bigtable-emulator-core</artifactId>
    </dependency>
    <dependency>
      <groupId>io.grpc</groupId>
      <artifactId>grpc-netty-shaded</artifactId>
      <exclusions>
        <!-- It would displace the client's Guava with the Android one. -->
        <exclusion>
          <groupId>com.google.guava</groupId>
          <artifactId>guava</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
    <dependency>
      <groupId>io.micrometer</groupId>
      <artifactId>micrometer-core</artifactId>
    </dependency>
    <dependency>
      <groupId>io.projectreactor</groupId>
      <artifactId>reactor-core</artifactId>
    </dependency>
    <dependency>
      <groupId>org.openjdk.jmh</groupId>
      <artifactId>jmh-core</artifactId>
      <version>${jmh.version}</version>
    </dependency>
    <dependency>
      <!-- Only the start-up scenario's yardstick uses it. -->
      <groupId>org.springframework.data</groupId>
      <artifactId>spring-data-keyvalue</artifactId>
      <scope>runtime</scope>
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
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <configuration>
          <annotationProcessorPaths combine.children="append">
            <path>
              <groupId>org.openjdk.jmh</groupId>
              <artifactId>jmh-generator-annprocess</artifactId>
              <version>${jmh.version}</version>
            </path>
          </annotationProcessorPaths>
        </configuration>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <profile>
      <!-- The class paths that the run script and the start-up scenario launch JVMs with. -->
      <id>class-paths</id>
      <build>
        <plugins>
          <plugin>
            <artifactId>maven-dependency-plugin</artifactId>
            <version>3.11.0</version>
            <configuration>
              <includeScope>runtime</includeScope>
            </configuration>
            <executions>
              <execution>
                <id>harness</id>
                <phase>compile</phase>
                <goals>
                  <goal>build-classpath</goal>
                </goals>
                <configuration>
                  <outputFile>${project.build.directory}/harness.classpath</outputFile>
                </configuration>
              </execution>
              <execution>
                <id>starter</id>
                <phase>compile</phase>
                <goals>
                  <goal>build-classpath</goal>
                </goals>
                <configuration>
                  <outputFile>${project.build.directory}/starter.classpath</outputFile>
                  <excludeGroupIds>org.openjdk.jmh,io.projectreactor</excludeGroupIds>
                  <excludeArtifactIds>google-cloud-bigtable-emulator-core,micrometer-core,spring-data-keyvalue</excludeArtifactIds>
                </configuration>
              </execution>
              <execution>
                <id>keyvalue</id>
                <phase>compile</phase>
                <goals>
                  <goal>build-classpath</goal>
                </goals>
                <configuration>
                  <outputFile>${project.build.directory}/keyvalue.classpath</outputFile>
                  <excludeGroupIds>org.openjdk.jmh,io.projectreactor,io.github.bigtableorm,tools.jackson</excludeGroupIds>
                  <excludeArtifactIds>google-cloud-bigtable-emulator-core,micrometer-core,spring-boot-data-commons,spring-boot-persistence</excludeArtifactIds>
                </configuration>
              </execution>
              <execution>
                <id>client</id>
                <phase>compile</phase>
                <goals>
                  <goal>build-classpath</goal>
                </goals>
                <configuration>
                  <outputFile>${project.build.directory}/client.classpath</outputFile>
                  <excludeGroupIds>org.openjdk.jmh,io.projectreactor,io.github.bigtableorm,org.springframework.data,tools.jackson</excludeGroupIds>
                  <excludeArtifactIds>google-cloud-bigtable-emulator-core,micrometer-core,spring-boot-data-commons,spring-boot-persistence,spring-tx</excludeArtifactIds>
                </configuration>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>
