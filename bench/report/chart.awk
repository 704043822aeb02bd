# Draws each ratio as a bar from 1x on a logarithmic axis, with a tick at its target.

function x_of(value) {
    value = value < 1 / 16 ? 1 / 16 : value > 16 ? 16 : value
    return 530 + 55 * log(value) / log(2)
}

function text(x, y, anchor, words) {
    return sprintf("<text x=\"%.0f\" y=\"%d\" text-anchor=\"%s\">%s</text>\n", x, y, anchor, words)
}

function box(x, y, width, height, color) {
    return sprintf("<rect x=\"%.1f\" y=\"%d\" width=\"%.1f\" height=\"%d\" fill=\"%s\"/>\n",
        width < 0 ? x + width : x, y, width < 0 ? -width : width, height, color)
}

BEGIN { bottom = 56 }

compared {
    color = verdict == "met" ? "#2a7ab0" : verdict ? "#d1603d" : "#a0a6ad"
    bars = bars text(300, bottom + 12, "end", name)
    bars = bars box(x_of(1), bottom + 3, x_of(ratio) - x_of(1), 11, color)
    if (allowed) bars = bars box(x_of(allowed) - 1, bottom + 1, 2, 15, "#000")
    bars = bars text(760, bottom + 12, "start", ratio_text " " label[held])
    bottom += 17
}

END {
    printf "<svg xmlns=\"http://www.w3.org/2000/svg\" viewBox=\"0 0 1000 %d\"", bottom + 10
    print " font-family=\"sans-serif\" font-size=\"12\">"
    printf "%s", box(0, 0, 1000, bottom + 10, "#fff")
    printf "%s", text(500, 20, "middle", "Mortise's cost over its peer's: left is better. " \
        "Blue meets the target (the tick), orange misses it, grey has none.")
    for (value = 1 / 16; value <= 16; value *= 2) {
        printf "%s", box(x_of(value) - 0.5, 52, 1, bottom - 50, value == 1 ? "#555" : "#ddd")
        printf "%s", text(x_of(value), 46, "middle", value < 1 ? "1/" 1 / value : value "x")
    }
    print bars "</svg>"
}
