//! `--base`, `released` and conflicts, in real repositories.

use crate::project::{LIB, Project, RECORD};

/// A repository on the branch `work`, which has just left `main`.
fn branched(settings: &str) -> Project {
    let project = Project::wire(settings);
    project.commit("first");
    project.git("switch -q -c work");
    project
}

fn on_main(project: &Project, change: impl FnOnce(&Project) -> &Project) {
    change(project.git("switch -q main")).land("theirs");
    project.git("switch -q work");
}

#[test]
fn two_concurrent_additions_merge() {
    let project = branched("");
    project.add_kind("first", 7, "Ours").land("ours");
    on_main(&project, |it| it.add_kind("last", 8, "Theirs"));
    project.expect("check --base main", 0);
    project.try_git("merge main").exits(1).says("CONFLICT");
    project.expect("check", 2).says("merge conflict");
    project.land("merged");
    assert!(["Ours", "Theirs"].iter().all(|kind| project.read(RECORD).contains(kind)));
    project.expect("check --base main", 0);
}

#[test]
fn two_branches_may_not_take_one_kind_number() {
    let project = branched("");
    project.add_kind("first", 7, "Ours").land("ours");
    on_main(&project, |it| it.add_kind("last", 7, "Theirs"));
    project.expect("check", 0);
    assert_eq!(project.report("check --base main", 1)["problems"][0]["rule"], "number-taken");
}

#[test]
fn two_branches_may_not_take_one_version_for_different_formats() {
    let project = branched("");
    project.edit(LIB, "health: u8", "health: u16").bump(1, 2).land("ours");
    on_main(&project, |it| it.edit(LIB, "id: u8", "id: u16").bump(1, 2));
    assert_eq!(project.report("check --base main", 1)["problems"][0]["rule"], "version-taken");
    project.try_git("merge main").exits(1);
    project.expect("record", 1).says("raise VERSION to 3");
    project.bump(2, 3).land("merged");
    project.expect("check --base main", 0);
}

#[test]
fn the_same_change_on_both_branches_is_no_collision() {
    let project = branched("");
    project.add_field("skin").add_kind("last", 7, "Bye").bump(1, 2).land("ours");
    on_main(&project, |it| it.add_field("skin").add_kind("last", 7, "Bye").bump(1, 2));
    project.expect("check --base main", 0);
}

#[test]
fn a_branch_that_is_merely_behind_passes() {
    let project = branched("");
    on_main(&project, |it| it.add_field("skin").bump(1, 2));
    project.expect("check --base main", 0);
}

#[test]
fn a_record_written_anew_does_not_hide_a_break_or_a_reverted_bump() {
    let project = branched("");
    project.add_field("skin").remove(RECORD).land("anew");
    project.expect("check", 0);
    assert_eq!(project.report("check --base main", 1)["verdict"], "breaking");
    project.bump(1, 2).land("bump");
    project.git("branch -f main").git("revert --no-edit HEAD").expect("check", 0);
    assert_eq!(project.report("check --base main", 1)["problems"][0]["rule"], "version-lowered");
}

#[test]
fn one_bump_covers_a_whole_branch() {
    let project = branched("");
    project.add_field("skin").bump(1, 2).land("one");
    project.add_field("team").expect("record", 1);
    project.expect("check --base main", 1).says("run `netfmt record --base main`");
    project.expect("record --base main", 0);
    project.expect("check --base main", 0);
    project.expect("check", 0);
}

#[test]
fn acceptances_count_against_the_base_and_in_a_diff() {
    let project = branched("");
    for (old, new) in [("0.3", "0.30"), ("0.30", "0.300")] {
        project.edit(LIB, old, new).expect("record --accept fall --why same", 0);
        project.commit("accepted");
    }
    project.expect("check --base main", 0);
    project.expect("diff main", 0).says("accepted: same");
    project.edit(LIB, "0.300", "0.4").remove(RECORD).expect("record", 0);
    project.expect("check --base main", 1);
}

#[test]
fn one_bump_covers_a_whole_release() {
    let project = branched("released = \"v*\"");
    project.git("tag -a -m release v0.9").add_field("skin").expect("record", 1);
    project.bump(1, 2).land("one");
    project.git("tag nightly").add_field("team").land("two");
    project.expect("check", 0);
    project.expect("audit", 0);
    project.git("tag v0.10").add_field("rank").expect("record", 1).says("since v0.10");
}

#[test]
fn the_change_that_adopts_netfmt_passes_with_a_warning() {
    let project = Project::empty();
    project.commit("before");
    project.git("switch -q -c work").lay_out_wire("").land("adopt");
    assert_eq!(
        project.report("check --base main", 0)["warnings"][0]["rule"],
        "base-without-record"
    );
}

#[test]
fn a_shallow_clone_is_told_how_to_mend_itself() {
    let project = branched("");
    project.commit("ours");
    on_main(&project, |it| it);
    project.git(&format!(
        "clone -q --depth 1 --no-single-branch file://{} ../shallow",
        project.folder.display()
    ));
    let shallow = project.at("../shallow");
    for command in ["check --base origin/main", "check --base origin/other", "audit", "diff HEAD~"]
    {
        shallow.expect(command, 2).says("git fetch --unshallow");
    }
    shallow.git("fetch -q --unshallow").expect("check --base origin/main", 0);
    shallow.expect("check --base origin/other", 2).says("no commit called `origin/other`");
}

#[test]
fn a_project_may_be_in_a_subfolder_of_a_linked_worktree() {
    let top = Project::empty();
    top.commit("first");
    top.at("net/proto").lay_out_wire("").land("adopt");
    top.git("worktree add -q -b work ../linked");
    let project = top.at("../linked/net/proto");
    project.add_field("skin").remove(RECORD).land("anew");
    assert_eq!(project.report("check --base main", 1)["changes"][0]["file"], "src/lib.rs");
    project
        .expect("check --base main --format github", 1)
        .says("::error file=net/proto/src/lib.rs,line=27,");
    project.at("src").expect("audit", 1);
}

#[test]
fn a_base_is_found_though_the_record_has_moved_or_the_protocol_is_renamed() {
    for (old, new) in
        [("codec =", "record = \"moved.txt\"\ncodec ="), ("protocol.proto", "protocol.other")]
    {
        let project = Project::wire("");
        project.commit("first");
        project.git("switch -q -c work").edit("netfmt.toml", old, new).expect("record", 0);
        project.expect("check --base main", 0);
        project.git("clean -qf").add_field("skin").expect("record", 0);
        assert_eq!(project.report("check --base main", 1)["verdict"], "breaking");
    }
}
