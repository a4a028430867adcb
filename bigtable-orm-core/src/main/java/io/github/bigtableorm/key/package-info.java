/**
 * Row keys and typed qualifiers: the annotations that declare them and their translation to and from bytes. It also
 * turns conditions on key parts into the byte ranges that hold every match.
 */
@NullMarked
package io.github.bigtableorm.key;

import org.jspecify.annotations.NullMarked;
