# Works out one row, for the format that follows this file. The input is tab-separated:
# NAME UNIT TARGET LABEL=SAMPLES..., with Mortise first and no samples for what is missing.

function quantile(sorted, count, share,    at, low) {
    at = 1 + (count - 1) * share
    low = int(at)
    return low == count ? sorted[low] : sorted[low] + (at - low) * (sorted[low + 1] - sorted[low])
}

function summarize(who, text,    values, count, i, j, value) {
    count = split(text, values, " ")
    for (i = 1; i <= count; i++) {
        value = values[i] + 0
        for (j = i; j > 1 && values[j - 1] > value; j--) values[j] = values[j - 1]
        values[j] = value
    }
    present[who] = count > 0
    if (!count) return
    median[who] = quantile(values, count, 0.5)
    spread[who] = (quantile(values, count, 0.75) - quantile(values, count, 0.25)) / 2 / median[who]
}

function faster(best, who) {
    return present[who] && (!best || median[who] < median[best]) ? who : best
}

function number(value) {
    return sprintf("%." (value >= 100 ? 0 : value >= 10 ? 1 : value >= 1 ? 2 : 3) "f", value)
}

function figure(who) {
    if (!present[who]) return "missing"
    return sprintf("%s %s ±%.0f%%", number(median[who]), unit, 100 * spread[who])
}

{
    name = $1
    unit = $2
    OURS = 4

    # `held` is the peer that the target is held to, and `fastest` the fastest of all.
    held = first_marked = fastest = 0
    for (who = OURS; who <= NF; who++) {
        split($who, parts, "=")
        label[who] = parts[1]
        summarize(who, parts[2])
        if (sub(/^\*/, "", label[who])) {
            held = faster(held, who)
            if (!first_marked) first_marked = who
        }
        if (who > OURS && label[who] !~ /^itself/) fastest = faster(fastest, who)
    }
    compared = held && present[OURS]
    if (!held) held = first_marked

    others = ""
    for (who = OURS + 1; who <= NF; who++)
        if (who != held)
            others = others (others ? "; " : "") label[who] " " \
                (present[who] ? number(median[who]) : "missing")

    # `allowed` is the greatest ratio that meets the target, or 0 where there is none.
    target = ""
    allowed = 0
    count = $3 == "-" ? 0 : split($3, parts, ",")
    for (i = 1; i <= count; i++) {
        is_ratio = parts[i] ~ /x$/
        target = target (target ? " or " : "≤ ") parts[i] (is_ratio ? "" : " " unit)
        bound = is_ratio ? parts[i] + 0 : compared ? 1 + parts[i] / median[held] : 0
        if (bound > allowed) allowed = bound
    }
    ratio = compared ? median[OURS] / median[held] : 0
    ratio_text = compared ? sprintf("%.2fx", ratio) : ""
    verdict = !target ? "" : !compared ? "unknown" : ratio <= allowed ? "met" : "MISSED"
}
