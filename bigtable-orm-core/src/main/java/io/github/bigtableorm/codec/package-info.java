/**
 * Cell values to bytes and back: the JSON, BINARY and TEXT encodings, and the interface for codecs of your own. It
 * knows nothing of entities or rows.
 */
@NullMarked
package io.github.bigtableorm.codec;

import org.jspecify.annotations.NullMarked;
