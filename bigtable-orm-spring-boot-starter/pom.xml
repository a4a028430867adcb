<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.github.bigtableorm</groupId>
    <artifactId>bigtable-orm-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>bigtable-orm-spring-boot-starter</artifactId>
  <name>Bigtable ORM starter</name>
  <description>The one dependency that a Spring Boot application adds.</description>

  <dependencies>
    <dependency>
      <groupId>org.springframework.boot</groupId>
      <artifactId>spring-boot-starter</artifactId>
    </dependency>
    <dependency>
      <groupId>io.github.bigtableorm</groupId>
      <artifactId>bigtable-orm-autoconfigure</artifactId>
    </dependency>
  </dependencies>
</project>
