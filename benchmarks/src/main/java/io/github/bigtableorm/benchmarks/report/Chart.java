package io.github.bigtableorm.benchmarks.report;

import io.github.bigtableorm.benchmarks.measure.Result;
import io.github.bigtableorm.benchmarks.measure.Spread;
import io.github.bigtableorm.benchmarks.measure.Target;
import java.util.List;

/** A bar for each ratio, growing from 1x on a logarithmic axis, so that twice as slow looks as large as twice as fast. */
final class Chart {

    private static final int WIDTH = 900;
    private static final int TOP = 76;
    private static final int ROW = 18;
    private static final int AXIS_LEFT = 340;
    private static final int DOUBLING = 90;
    private static final double LOWEST = 0.25;
    private static final double HIGHEST = 8;

    private final StringBuilder svg = new StringBuilder();

    private Chart() {}

    static String of(List<Line> lines) {
        int bottom = TOP + ROW * lines.size();
        Chart chart = new Chart();
        chart.svg.append(
                "<svg xmlns='http://www.w3.org/2000/svg' width='%d' height='%d' font-family='sans-serif' font-size='12'>\n"
                        .formatted(WIDTH, bottom + 12));
        chart.box(0, WIDTH, 0, bottom + 12, "#fff");
        chart.text(12, 22, "start", "Repository against hand-written code: further right is better");
        chart.text(
                12,
                42,
                "start",
                "Blue: target met. Orange: missed. Grey: no target. Thin line: spread of the rounds. Upright mark: target.");
        for (double ratio = LOWEST; ratio <= HIGHEST; ratio *= 2) {
            chart.box(x(ratio), x(ratio) + 1, TOP - 4, bottom - TOP + 4, ratio == 1 ? "#555" : "#ddd");
            chart.text(x(ratio), TOP - 10, "middle", (ratio < 1 ? "%s" : "%.0f").formatted(ratio) + "x");
        }
        for (int i = 0; i < lines.size(); i++) {
            chart.bar(lines.get(i), TOP + ROW * i);
        }
        return chart.svg.append("</svg>\n").toString();
    }

    private void bar(Line line, int y) {
        Result result = line.result();
        Spread ratio = result.figure();
        Target target = result.target();
        text(AXIS_LEFT - 12, y + 13, "end", line.scenario() + ", " + line.backend() + ", " + result.measure());
        box(x(1), x(ratio.median()), y + 3, 12, target == null ? "#b4bcc4" : result.isMissed() ? "#ee9440" : "#5b9fdc");
        box(x(ratio.min()), x(ratio.max()), y + 8.5, 1, "#222");
        if (target != null) {
            box(x(target.bound()) - 1, x(target.bound()) + 1, y + 1, 16, "#222");
        }
        text(WIDTH - 12, y + 13, "end", Line.times(ratio.median()));
    }

    private static double x(double ratio) {
        return AXIS_LEFT + DOUBLING * Math.log(Math.max(LOWEST, Math.min(HIGHEST, ratio)) / LOWEST) / Math.log(2);
    }

    private void box(double from, double to, double y, double height, String colour) {
        svg.append("<rect x='%.1f' y='%.1f' width='%.1f' height='%.1f' fill='%s'/>\n"
                .formatted(Math.min(from, to), y, Math.abs(to - from), height, colour));
    }

    private void text(double x, int y, String anchor, String text) {
        svg.append("<text x='%.1f' y='%d' text-anchor='%s' fill='#222'>%s</text>\n"
                .formatted(
                        x,
                        y,
                        anchor,
                        com.google.common.xml.XmlEscapers.xmlContentEscaper().escape(text)));
    }
}
