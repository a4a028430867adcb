package io.github.bigtableorm.internal.key;

import java.util.ArrayList;
import java.util.List;
import org.springframework.util.Assert;

/**
 * A parsed template: names in braces, and the constants around them.
 *
 * @param constants one more than there are names; any may be empty
 */
public record Template(List<String> constants, List<String> names) {

    /** Throws IllegalArgumentException, with the remedy, for unbalanced braces. */
    public static Template parse(String text) {
        List<String> constants = new ArrayList<>();
        List<String> names = new ArrayList<>();
        StringBuilder constant = new StringBuilder();
        int at = 0;
        while (at < text.length()) {
            char next = text.charAt(at);
            if (next != '{' && next != '}') {
                constant.append(next);
                at++;
            } else if (at + 1 < text.length() && text.charAt(at + 1) == next) {
                constant.append(next);
                at += 2;
            } else {
                int close = next == '{' ? text.indexOf('}', at) : -1;
                Assert.isTrue(
                        close > at + 1 && text.lastIndexOf('{', close) == at,
                        () -> "template \"" + text + "\" has a brace that opens or closes no name. Write a literal"
                                + " brace twice.");
                constants.add(constant.toString());
                constant.setLength(0);
                names.add(text.substring(at + 1, close));
                at = close + 1;
            }
        }
        constants.add(constant.toString());
        return new Template(List.copyOf(constants), List.copyOf(names));
    }
}
