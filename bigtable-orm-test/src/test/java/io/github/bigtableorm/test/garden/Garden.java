package io.github.bigtableorm.test.garden;

import org.springframework.boot.autoconfigure.SpringBootApplication;

@SpringBootApplication
class Garden {}
