/**
 * The annotation processor, which writes key builders, and entities and repositories for short declarations. It reads
 * annotations into plain values and writes source from those, and knows the runtime by name only.
 */
@NullMarked
package io.github.bigtableorm.processor;

import org.jspecify.annotations.NullMarked;
