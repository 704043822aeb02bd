#!/usr/bin/env bash
# Hosts that are killed, setuid, or short of a place for private copies.
# shellcheck source=tests/live/reader.sh
source "$SOURCE_DIR/tests/live/reader.sh"

# As it loads, the plugin prints how the name of each file in ./temporary starts.
echo '#include <stdlib.h>
      __attribute__((constructor)) static void look(void) { system("ls temporary | cut -c-8"); }' >look.c
build_dial plugins/a.so look.c

# confined MOUNTS: runs the reader after those commands, in a mount namespace of its own.
confined() {
    unshare -rm true 2>/dev/null || skip "mount namespaces are not allowed"
    cp -r "$scratch/plugins" "$reader" "$scratch"/libmortise.so* .
    mkdir -p temporary
    TMPDIR=$PWD/temporary LD_LIBRARY_PATH=. run unshare -rm sh -ec "$1; ./reader dial; ls temporary"
}

# restrict OPTION DIRECTORIES: the commands that remount them so.
restrict() { echo "for d in $2; do mount --bind \$d \$d; mount -o remount,bind,$1 \$d; done"; }
no_proc='mount -t tmpfs none /proc'

read_only_or_noexec_temporary_directories_do_not_matter() {
    for option in ro noexec; do
        confined "mount -t tmpfs -o $option none temporary; $(restrict $option '/var/tmp /dev/shm')"
        assert_equal "$out$err" 1025
    done
}

without_proc_the_copy_is_a_file_that_is_removed() {
    confined "$no_proc"
    assert_equal "$out$err" $'mortise-\n1025'
}

without_proc_a_noexec_or_unsafe_temporary_directory_is_passed_over() {
    for option in noexec mode=777; do
        confined "$no_proc; mount -t tmpfs -o $option none temporary"
        assert_equal "$out$err" 1025
    done
}

a_host_whose_main_thread_has_ended_still_loads() {
    cp -r "$scratch/plugins" .
    mkdir temporary
    run timeout 60 "$reader" -orphaned dial
    assert_equal "$out$err" 1025
}

a_noexec_plugin_directory_is_respected() {
    confined "$(restrict noexec plugins)"
    assert_status 1
    assert_contains "$err" 'plugins/a.so: its file system is mounted noexec'
}

a_limit_on_file_size_is_an_error_and_no_signal() {
    cp -r "$scratch/plugins" .
    run bash -c "ulimit -f 4; exec '$reader' dial"
    assert_status 1
    assert_contains "$err" 'ulimit -f'
}

nothing_is_left_by_a_host_that_is_killed_while_loading() {
    echo '#include <signal.h>
          __attribute__((constructor)) static void die(void) { raise(SIGKILL); }' >die.c
    build_dial plugins/a.so die.c
    mkdir temporary
    TMPDIR=$PWD/temporary run "$reader" dial
    assert_status 137
    assert_equal "$(ls -A temporary plugins)" $'plugins:\na.so\n\ntemporary:'
}

a_setuid_host_ignores_the_search_path() {
    ((EUID == 0)) || skip "not root"
    [[ $(findmnt -no OPTIONS -T .) != *nosuid* ]] || skip "mounted nosuid"
    chmod 755 "$scratch"
    cp -r "$scratch/plugins" "$reader" .
    mkdir temporary
    run ./reader dial
    assert_equal "$out" 1025
    chown 54321 reader
    chmod u+s reader
    run ./reader dial
    assert_status 1
    assert_contains "$err" 'no plugin offers the type dial'
}

run_tests read_only_or_noexec_temporary_directories_do_not_matter \
    without_proc_the_copy_is_a_file_that_is_removed \
    without_proc_a_noexec_or_unsafe_temporary_directory_is_passed_over \
    a_host_whose_main_thread_has_ended_still_loads \
    a_noexec_plugin_directory_is_respected a_limit_on_file_size_is_an_error_and_no_signal \
    nothing_is_left_by_a_host_that_is_killed_while_loading a_setuid_host_ignores_the_search_path
