package io.github.bigtableorm.convert;

import java.util.concurrent.Executor;

/**
 * For a save callback that reads something of the calling thread, such as its user. {@code modify} has no entity until
 * it has read one, and by then an asynchronous call is on another thread.
 */
public interface CallerAware {

    /** Called on the caller's thread. The result must run each task at once, with what was captured in place. */
    Executor captureCaller();
}
