{
    printf "%-41s %-16s %7s of %s %s", name, figure(OURS), ratio_text, label[held], figure(held)
    print (target ? "  [" target ": " verdict "]" : "") (others ? "  (" others ")" : "")
}
