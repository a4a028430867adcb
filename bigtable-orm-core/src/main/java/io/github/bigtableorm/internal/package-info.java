/** Everything behind the API. Types here are public only to cross packages and modules, and change without notice. */
@NullMarked
package io.github.bigtableorm.internal;

import org.jspecify.annotations.NullMarked;
