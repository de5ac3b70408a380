# The first pass over the headers finds where each name is declared, and the second prints them.

function escape(text) {
    gsub(/&/, "\\&amp;", text)
    gsub(/</, "\\&lt;", text)
    return text
}

# Notes the name that the pattern ends with, unless an earlier line declared it.
function declare(pattern, is_definition,    name) {
    if (match($0, pattern)) {
        name = substr($0, RSTART, RLENGTH)
        sub(/[^A-Za-z0-9_]+$/, "", name)
        sub(/.*[^A-Za-z0-9_]/, "", name)
        if (is_definition || !(name in home))
            home[name] = FILENAME FNR
    }
}

function linked(text,    out, name) {
    while (match(text, /(pawl_|Pawl|PAWL_)[A-Za-z0-9_]+/)) {
        name = substr(text, RSTART, RLENGTH)
        out = out substr(text, 1, RSTART - 1)
        text = substr(text, RSTART + RLENGTH)
        if (name in home && home[name] == FILENAME FNR && !anchored[name]++)
            out = out "<b id=\"" name "\">" name "</b>"
        else
            out = out (name in home ? "<a href=\"#" name "\">" name "</a>" : name)
    }
    return out text
}

FNR == 1 {
    header = FILENAME
    sub(/.*include\//, "", header)
}

/^(#(if|endif|include)|#define [A-Z0-9_]+_H$|PAWL_(BEGIN|END)_DECLS|\/\* clang-format)/ { next }

# Of an inline function, only the signature.
/^\{/, /^\}/ { next }

pass == 1 {
    if (FNR == 1)
        contents = contents "<a href=\"#" header "\">" substr(header, 6) "</a>\n"
    declare("^[A-Za-z][^(]*[ *]pawl_[a-z0-9_]+[(;,[]", 0)
    declare("^#define PAWL_[A-Z0-9_]+", 0)
    declare("^    PAWL_[A-Z0-9_]+(,| =|$)", 0)
    declare("^typedef.*[ *]Pawl[A-Za-z0-9]+[(;]", 0)
    declare("^typedef (struct|enum) Pawl[A-Za-z0-9]+ [{]", 1)
    next
}

FNR == 1 && !started++ {
    print "<!DOCTYPE html>\n<html lang=\"en\"><meta charset=\"utf-8\"><title>Pawl API reference</title>"
    print "<style>:root{color-scheme:light dark}body{margin:1em 1em 1em 17em;font:15px sans-serif}"
    print "nav{position:fixed;inset:0 auto 0 0;width:14em;padding:1em;overflow:auto}nav a{display:block}"
    print "a{text-decoration:none}i{font-style:normal;color:#3d8b4f}b:target{outline:2px solid orange}</style>"
    print "<nav>\n" contents "</nav><h1>Pawl API reference</h1>"
}

FNR == 1 {
    printf "%s<h2 id=\"%s\">&lt;%s&gt;</h2><pre>\n", (started > 1 ? "</pre>" : ""), header, header
}

$0 != "" || !blank {
    line = linked(escape($0))
    gsub(/\/\*/, "<i>/*", line)
    gsub(/\*\//, "*/</i>", line)
    print line
}

{ blank = $0 == "" }

END { print "</pre></html>" }
