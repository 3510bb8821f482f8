# objdump -dl FIRMWARE | awk -f stack.awk INDIRECT_CALLS -
# Prints the most stack that the firmware can use, in bytes, from its machine code: the deepest
# chain of calls from reset, an exception's frame, and the deepest handler.
# Anything that it cannot account for is an error.

function fail(message) {
    print "stack.awk: " message >"/dev/stderr"
    failed = 1
}

function source_line(place,    parts, line, count) {
    split(place, parts, ":")
    while (count++ < parts[2] + 0 && (getline line <parts[1]) > 0) {
    }
    close(parts[1])
    return line
}

function register_bytes(list,    names, count, i, ends, total) {
    gsub(/^[^{]*\{|\}.*/, "", list)
    count = split(list, names, /, */)
    for (i = 1; i <= count; i++) {
        if (split(names[i], ends, "-") == 1)
            ends[2] = ends[1]
        total += (substr(ends[2], 2) - substr(ends[1], 2) + 1) * (names[i] ~ /^d/ ? 8 : 4)
    }
    return total
}

function note_indirect_call(    text, i, is_known) {
    text = source_line(place)
    for (i = 1; i <= rules; i++) {
        if (index(place, rule_file[i]) && text ~ "[.> ]" rule_pointer[i] "\\(") {
            named_callees[here] = named_callees[here] rule_targets[i]
            is_known = 1
        }
    }
    if (!is_known)
        fail(place ": this call through a pointer is not in " ARGV[1])
}

function depth(at,    callees, count, i, deepest, below) {
    if (at in known_depth)
        return known_depth[at]
    if (at in is_open) {
        fail(name[at] " is recursive")
        return 0
    }
    is_open[at] = 1
    count = split(calls[at], callees, " ")
    for (i = 1; i <= count; i++) {
        below = depth(callees[i])
        if (below > deepest)
            deepest = below
    }
    return known_depth[at] = frame[at] + deepest
}

FNR == NR {
    if (NF > 0 && $1 !~ /^#/) {
        rule_file[++rules] = $1
        rule_pointer[rules] = $2
        for (i = 3; i <= NF; i++)
            rule_targets[rules] = rule_targets[rules] " " $i
    }
    next
}

/^[0-9a-f]+ <.*>:$/ {
    here = $1
    sub(/^0+/, "", here)
    name[here] = substr($2, 2, length($2) - 3)
    plain = name[here]
    sub(/\..*/, "", plain)
    addresses[plain] = addresses[plain] " " here
    next
}

/^[^ \t]*\.[chS]:[0-9]+/ {
    place = $1
    next
}

/^ +[0-9a-f]+:\t/ {
    split($0, field, "\t")
    operation = field[3]
    operands = field[4]
    if (operation ~ /^[a-z]/)
        is_code[here] = 1
    if (operation ~ /^v?push/ || (operation ~ /^v?stmdb/ && operands ~ /^sp!/)) {
        frame[here] += register_bytes(operands)
    } else if (operation ~ /^sub/ && operands ~ /^sp, (sp, )?#[0-9]+/ ||
               operands ~ /\[sp, #-[0-9]+\]!/) {
        sub(/^[^#]*#-?/, "", operands)
        frame[here] += operands
    } else if (operation ~ /^(sub|mov)/ && operands ~ /^sp,/) {
        fail(name[here] " moves the stack by an amount that is not fixed")
    } else if (operation ~ /^bl?x/ && operands != "lr") {
        note_indirect_call()
    } else if (operation ~ /^b/ && operands ~ /^[0-9a-f]+ <[^+]*>$/) {
        sub(/ .*/, "", operands)
        if (operands != here || operation == "bl")
            calls[here] = calls[here] " " operands
    }
}

END {
    EXCEPTION_BYTES = 108 # with the FPU's registers, and a word to align them
    for (at in named_callees) {
        count = split(named_callees[at], targets, " ")
        for (i = 1; i <= count; i++)
            calls[at] = calls[at] addresses[targets[i]]
    }
    for (at in name) {
        if (name[at] == "on_reset")
            thread = depth(at)
        else if (name[at] ~ /^on_/ && depth(at) > handler)
            handler = depth(at)
    }
    for (at in is_code) {
        if (!(at in known_depth) && name[at] !~ /^__/)
            fail(name[at] " is never called; if a pointer leads to it, say so in " ARGV[1])
    }
    print thread + EXCEPTION_BYTES + handler
    exit failed
}
