/** What the test module shares with the auto-configuration. It is not for applications, and changes without notice. */
@NullMarked
package io.github.bigtableorm.autoconfigure.internal;

import org.jspecify.annotations.NullMarked;
