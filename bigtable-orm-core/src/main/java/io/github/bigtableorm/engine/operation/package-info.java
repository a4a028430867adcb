/**
 * What each operation does, written once for all three faces. Each class turns arguments into an operation: the
 * requests to make through a call, and the meaning of their answers.
 */
@NullMarked
package io.github.bigtableorm.engine.operation;

import org.jspecify.annotations.NullMarked;
