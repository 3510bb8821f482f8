# Makes a man page of a program's --help, so that the two cannot disagree.

function escaped(text) {
    gsub(/\\/, "\\e", text)
    gsub(/-/, "\\-", text)
    gsub(/'/, "\\(aq", text)
    return "\\&" text
}

function section(name) {
    if (name != current)
        print ".SH " name
    current = name
}

NR == 1 {
    print ".TH " toupper(program) " 1 \"\" \"obc " version "\" \"User Commands\""
    section("NAME")
    sub(/\.$/, "")
    print program " \\- " tolower(substr($0, 1, 1)) substr($0, 2)
    next
}

/^$/ { starts_paragraph = 1; next }

/^Usage: / { section("SYNOPSIS"); sub(/^Usage:/, " ") }

/^Exit status: / { section("EXIT STATUS"); sub(/^Exit status: /, "") }

/^[A-Z].*:$/ { sub(/:$/, ""); section(toupper($0)); next }

/^ +-[-a-zA-Z]/ {
    if (current == "SYNOPSIS" || current == "DESCRIPTION")
        section("OPTIONS")
    sub(/^ +/, "")
    gap = index($0, "  ")
    print ".TP\n\\fB" escaped(substr($0, 1, gap - 1)) "\\fR"
    $0 = substr($0, gap)
    is_option = 1
    starts_paragraph = 0
}

/^[^ ]/ && current == "SYNOPSIS" { section("DESCRIPTION") }

{
    is_option = is_option && !starts_paragraph
    is_verbatim = /^ / && !is_option
    starts_paragraph = 0
    sub(/^ +/, "")
    print is_verbatim ? ".nf\n" escaped($0) "\n.fi" : escaped($0)
}

END {
    section("SEE ALSO")
    print "The manual in\n.IR share/doc/obc ,\nand the styles and JSON Schemas in\n.IR share/obc ,"
    print "both under the prefix that obc was installed in."
}
