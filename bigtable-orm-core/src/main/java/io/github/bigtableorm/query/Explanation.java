package io.github.bigtableorm.query;

import java.util.List;
import org.springframework.data.domain.Limit;

/** What a query would ask of Bigtable, and what it would then check in memory. Its text shows all of it. */
public interface Explanation {

    String table();

    /** The stored row keys that are read, each as one key or as a start and an end. None means that no request is sent. */
    List<String> ranges();

    boolean reversed();

    Limit limit();

    /** The row filter, in the text form of the API. */
    String filter();

    /** What each decoded row is tested for. */
    String condition();
}
