# shellcheck shell=bash disable=SC2034
# The rows of the benchmark, read by bench/run:
#
#     row NAME UNIT TARGET OUR_COMMAND 'PEER=COMMAND'...
#
# A command runs in build/bench and prints one sample; its words under bin/ and data/ are made
# first. A TARGET of `0.5x` allows half of what the fastest peer marked * takes, `+5` allows five
# units more than it, `1.15x,+5` either, and `-` is none. A peer called `itself...` is Mortise on
# a smaller input.

# step NAME TARGET CASE PEER=PROGRAM...: a row in which every program has the same case.
step() {
    local name=$1 target=$2 case=$3 peer commands=()
    shift 3
    for peer; do commands+=("${peer%%=*}=bin/${peer#*=} $case"); done
    row "$name" ns "$target" "bin/mortise-calls $case" "${commands[@]}" "${also[@]}"
}

shapes=(add_ints:'two integers' add_doubles:'two doubles' add_pair:'16-byte struct'
    add_quad:'32-byte struct' add_eight:'eight arguments')
also=()

# reflective NAME PREFIX GOBJECT_PEER: five rows. GObject takes part in the first.
reflective() {
    local shape also=("$3")
    for shape in "${shapes[@]}"; do
        step "$1: ${shape#*:}" 0.5x "$2_${shape%:*}" '*EnTT=entt' RTTR=rttr Qt=qt
        also=()
    done
}

group='calls'
step 'typed call' 1.1x typed '*raw pointer=plain' 'C++ virtual=cxx' GObject=gobject
step 'typed call: 8 types' 1.1x typed_mixed '*raw pointer=plain' 'C++ virtual=cxx'
reflective 'found method' found 'GClosure=bin/gobject found_add_ints'
step 'found method: text' 0.5x found_text '*EnTT=entt'
step 'found method: slice' 0.5x found_slice '*EnTT=entt'
step 'found method: struct result' 0.5x found_struct_result '*EnTT=entt'
step 'found method: fallible' 0.5x found_fallible '*EnTT=entt'
step 'found method: converted arguments' 0.5x found_converting '*EnTT=entt'
step 'found method: 8 types' 0.5x found_mixed '*EnTT=entt'
step 'found method: two threads' 0.5x 'found_add_ints threads' '*EnTT=entt'
for shape in "${shapes[@]}"; do
    row "manifest, system libffi: ${shape#*:}" ns 1.15x,+5 \
        "bin/mortise-manifest found_${shape%:*}" "*ffi_call=bin/libffi found_${shape%:*}"
done
for shape in "${shapes[@]}"; do
    row "manifest, libffi 3.7: ${shape#*:}" ns 1.15x,+5 "bin/mortise-plans found_${shape%:*}" \
        "*call plan=bin/libffi-plans planned_${shape%:*}" \
        "*ffi_call=bin/libffi-plans found_${shape%:*}"
done
reflective 'literal name' literal 'GSignal=bin/gobject signal'
reflective 'run-time name' named 'GSignal=bin/gobject signal'
step 'run-time name: 1 letter' 0.5x named_short '*EnTT=entt'
step 'run-time name: 41 letters' 0.5x named_long '*EnTT=entt'
step 'run-time name: 1 method' 0.5x named_of_1 '*EnTT=entt'
step 'run-time name: 64 methods' 0.5x named_of_64 '*EnTT=entt'
step 'run-time name: 8 types' 0.5x named_mixed '*EnTT=entt'
step 'run-time name: two threads' 0.5x 'named_add_ints threads' '*EnTT=entt'
step 'call through a proxy' - proxy '*libffi closure=libffi'

group='objects'
step 'query' 0.5x query '*dynamic_cast=cxx' '*qobject_cast=qt' '*GObject=gobject'
step 'query: 8 types' 0.5x query_mixed '*dynamic_cast=cxx' '*GObject=gobject'
step 'query: two threads' 0.5x 'query threads' '*dynamic_cast=cxx' '*qobject_cast=qt' \
    '*GObject=gobject'
step 'create and drop' 1x create '*C++ factory=cxx' QObject=qt GObject=gobject
step 'create and drop: two threads' 1x 'create threads' '*C++ factory=cxx' QObject=qt \
    GObject=gobject
step 'create and drop: by name' - create_named '*C++ map of factories=cxx'
step 'get a field by name' - field_get '*EnTT=entt' '*RTTR=rttr'
step 'set a field by name' - field_set '*EnTT=entt' '*RTTR=rttr'
step 'print a struct as JSON' - print '*fprintf=plain'

# shelf PROGRAM CASE KIND COUNT
shelf() { echo "bin/$1 $2 data/$3/plugins-$4 $4"; }
list() { shelf mortise-discovery list mortise "$1"; }

# listing NAME COUNT TARGET MARK [PEER...]: MARK is the * of Qt and libpeas, or empty.
listing() {
    row "list $1 plugins, load one" ms "$3" "$(list "$2")" "${@:5}" \
        "$4Qt=$(shelf qt list qt "$2")" "$4libpeas=$(shelf peas list peas "$2")" \
        "GStreamer, cached=$(shelf gstreamer list gstreamer "$2")" \
        "dlopen=$(shelf dlopen list plain "$2")" "libltdl=$(shelf ltdl list plain "$2")"
}

# Linear is taken to mean at most a quarter more for each plugin or step.
group='discovery'
listing 10 10 - '*'
listing 1,000 1000 0.25x '*'
listing 5,000 5000 6.25x '' "*itself on 1,000=$(list 1000)"
row 'list 10,000 plugins, load one' ms 12.5x "$(list 10000)" "*itself on 1,000=$(list 1000)" \
    "Qt=$(shelf qt list qt 10000)"
row 'load 1,000 plugins in place' ms 1.2x "$(shelf mortise-discovery load_in_place mortise 1000)" \
    "*dlopen=$(shelf dlopen load plain 1000)"
row 'load 1,000 plugins from private copies' ms 1.8x \
    "$(shelf mortise-discovery load mortise 1000)" "*dlopen=$(shelf dlopen load plain 1000)"
row 'reload a plugin' ms - \
    'bin/mortise-discovery reload data/mortise/plugin00000.so data/mortise/second.so' \
    '*dlclose and dlopen=bin/dlopen reload data/plain/plugin00000.so data/plain/second.so'
answer='bin/tools answer plugin00000'
row 'mortise call, start to exit' ms - \
    "$answer usr/bin/mortise call -p data/mortise/plugins-10 plugin00000.answer" \
    "*a program that calls dlopen=$answer bin/dlopen call data/plain/plugin00000.so"
compile="bin/tools command ${CC:-cc} -o compiled.so"
row 'plugin of 64 methods: compile time' ms +100 "$compile @data/mortise-wide.flags" \
    "*hand-written vtable=$compile @data/plain-wide.flags"
row 'plugin of 64 methods: size' KiB +32 'bin/tools size data/mortise-wide.so' \
    '*hand-written vtable=bin/tools size data/plain-wide.so'

job() { echo "bin/$1 job data/job-$2.yaml $2"; }

group='jobs'
row 'job of 10 steps' ms - "$(job mortise-jobs 10)" "*libyaml events=$(job yaml 10)"
row 'job of 100,000 steps' ms 2x "$(job mortise-jobs 100000)" "*libyaml events=$(job yaml 100000)"
row 'job of 1,000,000 steps' ms 12.5x "$(job mortise-jobs 1000000)" \
    "*itself on 100,000=$(job mortise-jobs 100000)" "libyaml events=$(job yaml 1000000)"
row 'job of 100,000 steps: peak memory' KiB 10x \
    'bin/mortise-jobs memory data/job-100000.yaml 100000' \
    '*size of the file=bin/tools size data/job-100000.yaml'

call='usr/bin/mortise call' digest='bin/tools output data/large.sha256'
original='bin/tools output data/large'
row 'sha256.hex of 500 MB' ms 1.2x "$digest $call sha256.hex @data/large" \
    "*openssl dgst=$digest openssl dgst -sha256 -r data/large" \
    "*sha256sum=$digest sha256sum data/large"
row 'zstd.encode of 500 MB' ms 1.2x "bin/tools command $call zstd.encode @data/large" \
    '*zstd=bin/tools command zstd -c data/large'
row 'zstd.decode to 500 MB' ms 1.2x "$original $call zstd.decode @data/large.zst" \
    "*zstd=$original zstd -dc data/large.zst"
row 'gzip.decode to 500 MB' ms 1.2x "$original $call gzip.decode @data/large.gz" \
    "*gzip=$original gzip -dc data/large.gz"
row 'zstd.decode to 500 MB: peak memory' KiB 1.05x \
    "bin/tools memory $call zstd.decode @data/large.zst" \
    '*input and output=bin/tools size data/large.zst data/large'
