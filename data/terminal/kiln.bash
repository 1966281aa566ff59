# shellcheck shell=bash
# Completion for kiln and kiln-gui, through bash-completion. Commands, options, samples,
# variants and lessons are asked of the program that is being completed.

_kiln_offer() {
    local choice
    for choice in $1; do
        [[ $choice != "$cur"* ]] || COMPREPLY+=("$choice")
    done
}

_kiln_ask() { "$program" "$@" 2>/dev/null; }

_kiln_commands() { _kiln_ask --help | sed -n 's/^  \([a-z]\+\) .*/\1/p'; }

# A line for each sample: its name, then its variants.
_kiln_samples() { _kiln_ask list --csv | sed '1d; s/,.*,/ /'; }

# The lessons' names or, after a slash, their experiments.
_kiln_lessons() {
    local name experiments experiment
    while read -r name experiments; do
        [[ $cur == "$name"/* ]] || echo "$name"
        for experiment in $experiments; do
            [[ $cur != "$name"/* ]] || echo "$name/$experiment"
        done
    done < <(_kiln_ask list | sed -n '/^Lesson /,/^$/ s/^\([0-9][^ ]*\) .*  /\1 /p')
}

_kiln_kernels() {
    [[ -f $1 ]] || return 0
    tr '\r\n' '  ' <"$1" | grep -oE 'kernel\s[^;{}]*\bvoid\s+\w+' | grep -oE '\w+$'
}

# Reads the command's --help into `takes`: each spelling of an option, and its operand.
_kiln_read_options() {
    local line pattern='^  ((-[a-zA-Z]), |    )(--[a-z-]+)( ([A-Z][^ ]*))? '
    while IFS= read -r line; do
        [[ $line =~ $pattern ]] || continue
        takes[${BASH_REMATCH[3]}]=${BASH_REMATCH[5]}
        [[ -z ${BASH_REMATCH[2]} ]] || takes[${BASH_REMATCH[2]}]=${BASH_REMATCH[5]}
    done <<<"$help"
}

# Collects the words before the cursor that are neither options nor their values.
_kiln_read_operands() {
    local i word
    for ((i = 2; i < cword; i++)); do
        word=${words[i]}
        if [[ $word != -* ]]; then
            word=${word//[\\\"\']/}
            operands+=("${word/#\~\//$HOME/}")
        elif [[ ${takes[$word]-} ]]; then
            ((i++))
        fi
    done
}

# Completes the file in NAME=@FILE.
_kiln_data_file() {
    [[ $cur == *=@* ]] || return 0
    local file
    cur=${cur#*=@}
    _filedir
    # Readline replaces the @ too, so it cannot tell which of these are folders.
    compopt +o filenames
    for file in "${!COMPREPLY[@]}"; do
        [[ ! -d ${COMPREPLY[file]} ]] || COMPREPLY[file]+=/
        printf -v "COMPREPLY[file]" '@%q' "${COMPREPLY[file]}"
    done
    [[ ${COMPREPLY[0]-} != */ ]] || compopt -o nospace
}

_kiln_value() {
    local target=${operands[0]-}
    case $command:$1 in
    *:-d | *:--device) _kiln_offer 'all cpu gpu' ;;
    *:--transfer) _kiln_offer 'auto copy pinned map' ;;
    run:--chart) _kiln_offer 'array line histogram picture bars timeline roofline' ;;
    sweep:--chart) _kiln_offer 'time kernel throughput' ;;
    *:--variant)
        _kiln_offer "all $(_kiln_samples |
            awk -v name="$target" 'name == "" || $1 == name { $1 = ""; print }')"
        ;;
    *:-k | *:--kernel | *:--against) _kiln_offer "$(_kiln_kernels "$target")" ;;
    *:-I | *:--include) _filedir -d ;;
    *:--source) _filedir cl ;;
    *:--write) _filedir kiln ;;
    *:--report) _filedir html ;;
    *:--plot) _filedir '@(svg|png)' ;;
    *:--save) [[ $cur != *=* ]] || cur=${cur#*=} _filedir ;;
    *:-a | *:--arg | *:--expect) _kiln_data_file ;;
    esac
}

_kiln_operand() {
    case ${#operands[@]}:${help%%$'\n'*} in
    0:*TARGET*)
        _filedir '@(cl|kiln)'
        _kiln_offer "$(_kiln_samples | cut -d ' ' -f 1) $(_kiln_lessons)"
        ;;
    1:*DIR*) _filedir -d ;;
    *PATH*)
        _filedir kiln
        _kiln_offer "$(_kiln_lessons)"
        ;;
    *) _kiln_offer "${!takes[*]}" ;;
    esac
}

_kiln() {
    local cur prev words cword split
    _init_completion -s -n @ || return
    local program=${words[0]/#\~\//$HOME/} command=${words[1]} help operands=()
    local -A takes=([--help]='')
    if ((cword == 1)); then
        _kiln_offer "$(_kiln_commands) help"
        [[ $cur != -* ]] || _kiln_offer '--help --version'
    elif [[ $command == help ]]; then
        ((cword > 2)) || _kiln_offer "$(_kiln_commands)"
    elif help=$(_kiln_ask help "$command") && [[ $help == Usage:* ]]; then
        _kiln_read_options
        _kiln_read_operands
        if [[ $prev == -* && ${takes[$prev]-} || $split == true ]]; then
            _kiln_value "$prev"
        elif [[ $cur == -* ]]; then
            _kiln_offer "${!takes[*]}"
        else
            _kiln_operand
        fi
    fi
}

_kiln_gui() {
    local cur prev words cword
    _init_completion || return
    if [[ $cur == -* ]]; then
        _kiln_offer '--help --version'
    else
        _filedir '@(cl|kiln)'
    fi
}

complete -F _kiln kiln
complete -F _kiln_gui kiln-gui
