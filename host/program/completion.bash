# Bash completion for wildkin. It asks the program's own --help, so it is never out of date.

# The names of the commands, one a line. Some have two words, as in "new mod".
_wildkin_commands() {
    "$1" --help 2>/dev/null | sed -n '/^Options/q; s/^  \([a-z][a-z_ ]*[a-z]\)  .*/\1/p' |
        sed 's/  .*//'
}

_wildkin() {
    local program=$1 typed=$2 previous=$3
    local line=" ${COMP_WORDS[*]:1:COMP_CWORD-1} " name command='' names=() candidates=()
    mapfile -t names < <(_wildkin_commands "$program")
    for name in "${names[@]}"; do
        if [[ -z $command && $line == *" $name "* ]]; then
            command=$name
        elif [[ $name == "$previous "* ]]; then
            candidates+=("${name#* }")
        fi
    done

    local help
    # shellcheck disable=SC2086 # a name of two words is two arguments
    help=$("$program" $command --help 2>/dev/null)
    if [[ $previous == --format ]]; then
        local formats
        formats=$(sed -n 's/^Formats: //p' <<<"$help")
        IFS='|' read -ra candidates <<<"${formats:-text|json}"
    elif [[ $typed == -* ]]; then
        mapfile -t candidates < <(grep -oE -- '--[a-z][a-z-]*' <<<"$help" | sort -u)
    elif [[ -n $command ]] || grep -qE -- "^  $previous [A-Z]" <<<"$help"; then
        candidates=() # bash then completes a file's name
    elif ((${#candidates[@]} == 0)); then
        candidates=("${names[@]%% *}")
    fi
    mapfile -t COMPREPLY < <(compgen -W "${candidates[*]}" -- "$typed" | sort -u)
}

complete -o default -F _wildkin wildkin
