package io.github.bigtableorm.test.garden;

import org.springframework.stereotype.Component;

/** A component that has no part in mapping. */
@Component
class Greengrocer {}
