function json(who) { return present[who] ? sprintf("%.6g", median[who]) : "null" }

{
    peer = fastest ? fastest : held
    printf "{\"case\": \"%s\", \"ours\": %s, \"peer\": \"%s\", \"theirs\": %s, \"unit\": \"%s\"}\n",
        name, json(OURS), label[peer], json(peer), unit
}
