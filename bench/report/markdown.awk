BEGIN {
    print "| Case | Mortise | Beside | Its figure | Ratio | Target | | Other peers |"
    print "|---|--:|---|--:|--:|---|---|---|"
}

{
    print "| " name " | " figure(OURS) " | " label[held] " | " figure(held) " | " ratio_text " | " \
        target " | " verdict " | " others " |"
}
