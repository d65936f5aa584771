import codecs
import json
import re
import shutil
import time

import pytest
from playwright.sync_api import expect
from support.paths import EXAMPLES, SAMPLES

from fireteam.posh import load_plan
from fireteam.studio.server import serving
from fireteam.teams.catalogue import PLANS

MORE = EXAMPLES / "more"

HURT = '    ; Live first.\n    ((hurt (trigger ((health 30 <))) pick_items("health")))\n'
FIGHT = '    ((fight (trigger ((see_player("enemy")) (can_dodge))) combat))  ; if able\n'
STEAL = '    ((steal (trigger ((flag_state("enemy", "home")))) go_to_flag("enemy")))\n'
GUARD = "    ((guard defend_base))\n"
EVADE = "    ((evade (trigger ((see_projectile))) evade))\n"
CHASE = "    ((chase follow_player))\n"


def plan(drives=(HURT, FIGHT, STEAL, GUARD), choices=(EVADE, CHASE)):
    return (
        f"; Zoë's bot.\n(\n  (DC life (drives\n{''.join(drives)}  ))\n\n"
        f"  (C combat (elements\n{''.join(choices)}  ))\n)\n"
    )


class Editor:
    def __init__(self, studio, page):
        self.studio, self.page = studio, page
        self.file = studio.folder.root / "bot.lap"
        self.text = page.get_by_label("Plan text")
        self.dialog = page.get_by_role("dialog")
        self.state = page.locator(".edit-state")

    def open(self, content=None, **which):
        if content is not None:
            self.file.write_bytes(content.encode() if isinstance(content, str) else content)
        self.page.goto(self.studio.link("edit", **(which or {"file": "bot.lap"})))
        expect(self.page.get_by_label("Palette", exact=True)).to_have_attribute("aria-busy", "false")

    def row(self, path):
        return self.page.locator(f'[data-path="{path}"]')

    def name(self, path):
        return self.row(path).locator(".plan-name")

    def entry(self, name):
        self.page.get_by_label("Search the palette").fill(name)
        return self.page.locator(f'[data-name="{name}"]')

    def drag(self, source, path, share):
        """Drop at a share of the row's height."""
        target = self.row(path)
        source.drag_to(target, target_position={"x": 30, "y": target.bounding_box()["height"] * share})

    def press(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)

    def shows(self, text):
        expect(self.text).to_have_value(text)

    def answer(self, label):
        self.dialog.get_by_role("button", name=label, exact=True).click()

    def save(self):
        expect(self.state).to_have_text("Unsaved")
        self.press("ControlOrMeta+s")
        expect(self.state).to_have_text("Saved")


@pytest.fixture
def editor(studio, page):
    return Editor(studio, page)


def test_move_two_choices_undo_save_and_compare_the_file(editor):
    def as_notepad_saves(text):
        return codecs.BOM_UTF8 + text.replace("\n", "\r\n").encode()

    editor.open(as_notepad_saves(plan()))
    editor.name("hurt").click()
    editor.name("steal").click(modifiers=["ControlOrMeta"])
    editor.drag(editor.name("hurt"), "guard", 0.9)
    editor.shows(plan([FIGHT, GUARD, HURT, STEAL]))
    expect(editor.page.locator("[aria-selected=true] .plan-name")).to_have_text(["hurt", "steal"])
    editor.press("Alt+ArrowUp", "Alt+ArrowUp")
    editor.shows(plan([HURT, STEAL, FIGHT, GUARD]))
    editor.press("ControlOrMeta+z", "ControlOrMeta+z", "ControlOrMeta+z")
    editor.shows(plan())
    expect(editor.state).to_have_text("Saved")
    editor.press("ControlOrMeta+Shift+z")
    editor.save()
    assert editor.file.read_bytes() == as_notepad_saves(plan([FIGHT, GUARD, HURT, STEAL]))


def test_copy_cut_paste_and_delete(editor, expect_toast):
    editor.open(plan())
    editor.name("steal").click()
    editor.name("guard").click(modifiers=["Shift"])
    editor.press("ControlOrMeta+x")
    editor.shows(plan([HURT, FIGHT]))
    editor.name("fight combat evade").click()
    editor.press("ControlOrMeta+v")
    editor.shows(plan([HURT, FIGHT], [EVADE, STEAL, GUARD, CHASE]))
    editor.press("Delete")
    editor.shows(plan([HURT, FIGHT]))
    editor.row("fight").get_by_text("can_dodge").click()
    editor.page.get_by_role("button", name="Copy", exact=True).click()
    expect_toast("Copied one item")
    editor.name("fight combat chase").click()
    editor.press("ControlOrMeta+v")
    editor.shows(plan([HURT, FIGHT], [EVADE, CHASE.replace("chase", "chase (trigger ((can_dodge)))")]))
    editor.press("ControlOrMeta+a", "Delete")
    expect_toast("needs at least one choice")


def test_drag_from_the_palette_with_typed_arguments(editor):
    editor.open(plan())
    (entry := editor.entry("go_to_flag")).click()
    expect(entry).to_contain_text('team "our" or "enemy"', use_inner_text=True)
    editor.drag(entry, "fight", 0.5)
    editor.dialog.get_by_label("team", exact=True).select_option('"enemy"')
    editor.answer("Add")
    added = '    ((go_to_flag go_to_flag("enemy")))\n'
    editor.shows(plan(choices=[added, EVADE, CHASE]))
    editor.drag(editor.entry("armor"), "fight combat go_to_flag", 0.5)
    editor.dialog.get_by_label("value", exact=True).fill("50")
    editor.press("Enter")
    added = added.replace("((go_to_flag", "((go_to_flag (trigger ((armor 50 <)))")
    editor.shows(plan(choices=[added, EVADE, CHASE]))
    editor.drag(editor.row("fight").get_by_text("can_dodge"), "fight combat evade", 0.5)
    expect(editor.row("fight combat evade").locator(".plan-test")).to_have_text(
        ["see_projectile", "can_dodge"]
    )
    editor.drag(editor.entry("New pattern"), "guard", 0.1)
    editor.dialog.get_by_label("Name").fill("patrol")
    editor.press("Enter")
    expect(editor.row("patrol").locator(".plan-pattern")).to_contain_text("patrol")


def test_edit_a_name_a_trigger_and_arguments(editor):
    editor.open(plan())
    editor.name("steal").dblclick()
    editor.dialog.get_by_label("Name", exact=True).fill("guard")
    editor.dialog.get_by_label("state", exact=True).select_option('"dropped"')
    editor.answer("Condition")
    editor.dialog.get_by_label("sense", exact=True).last.fill("health")
    editor.dialog.get_by_label("comparison", exact=True).last.select_option(">=")
    editor.dialog.get_by_label("value", exact=True).last.fill("80")
    editor.dialog.get_by_label("team", exact=True).last.select_option('"our"')
    editor.answer("Apply")
    expect(editor.dialog.get_by_role("alert")).to_contain_text("already a drive 'guard'")
    editor.dialog.get_by_label("Name", exact=True).fill("fetch")
    editor.press("Enter")
    fetch = '    ((fetch (trigger ((flag_state("enemy", "dropped")) (health 80 >=))) go_to_flag("our")))\n'
    editor.shows(plan([HURT, FIGHT, fetch, GUARD]))


def test_the_tree_follows_the_text_with_findings_in_place(editor):
    editor.open(plan())
    editor.text.fill(plan().replace("defend_base", 'defend_bass("<img src=x>")'))
    expect(editor.row("guard")).to_contain_text("Did you mean 'defend_base'?")
    expect(editor.row("guard").locator(".plan-value")).to_have_text("<img src=x>")
    expect(editor.page.locator(".edit-lines > .error")).to_contain_text("defend_bass")
    editor.text.fill(plan().replace("((guard", "((7"))
    expect(editor.page.locator(".edit-canvas > .notice")).to_contain_text("line 8: expected a name")
    editor.text.fill(plan().replace("((guard", "((camp"))
    editor.name("camp").click()
    expect(editor.page.locator(".edit-lines > .chosen")).to_have_text("((camp defend_base))")
    line = editor.page.locator(".edit-lines > div", has_text="((chase").bounding_box()
    editor.page.mouse.click(line["x"] + 120, line["y"] + 8)
    expect(editor.row("fight combat chase")).to_have_attribute("aria-selected", "true")


def test_a_file_changed_on_disk_is_followed_or_asked_about(editor):
    theirs, mine = plan([GUARD]), plan([FIGHT, GUARD])
    editor.open(plan())
    editor.studio.folder.write(
        "bot.lap", plan([STEAL, GUARD]).encode(), over=editor.studio.folder.stamp("bot.lap")
    )
    editor.shows(plan([STEAL, GUARD]))
    editor.text.fill(mine)
    editor.file.write_bytes(theirs.encode())
    editor.press("ControlOrMeta+s")
    editor.answer("Load from disk")
    editor.shows(theirs)
    expect(editor.dialog).to_have_count(0)
    editor.press("ControlOrMeta+z")
    editor.shows(mine)
    editor.file.write_bytes(plan().encode())
    editor.press("ControlOrMeta+s")
    expect(editor.dialog).to_contain_text("changed on disk")
    assert editor.file.read_bytes() == plan().encode()
    editor.answer("Overwrite it")
    expect(editor.state).to_have_text("Saved")
    assert editor.file.read_bytes() == mine.encode()


def test_unsaved_work_outlasts_leaving_and_reloading(editor, page):
    editor.open(plan())
    editor.name("guard").click()
    editor.press("Delete")
    editor.shows(plan([HURT, FIGHT, STEAL]))
    page.get_by_role("link", name="Plans").click()
    page.get_by_role("link", name=re.compile("bot.lap.*Unsaved")).click()
    editor.shows(plan([HURT, FIGHT, STEAL]))
    warnings = []
    page.on("dialog", lambda dialog: (warnings.append(dialog.type), dialog.accept()))
    page.reload()
    editor.shows(plan([HURT, FIGHT, STEAL]))
    assert warnings == ["beforeunload"]
    assert editor.file.read_bytes() == plan().encode()


def test_unsaved_work_is_safe_from_other_tabs_and_outlasts_its_tab_and_its_port(editor, page, client):
    def kept(*texts):
        while sorted(each["text"] for each in client.get("/api/kept/drafts").json()) != sorted(texts):
            assert time.monotonic() < deadline
            page.wait_for_timeout(50)

    mine, theirs, deadline = plan([GUARD]), plan([STEAL]), time.monotonic() + 120
    first = Editor(editor.studio, page.context.new_page())
    first.open(plan())
    first.text.fill(mine)
    kept(mine)
    editor.open()
    editor.shows(plan())
    editor.text.fill(theirs)
    kept(mine, theirs)
    editor.press("ControlOrMeta+z")
    kept(mine)
    first.page.close()
    with serving(editor.studio.folder.root, 0) as editor.studio:
        editor.open()
        editor.shows(mine)
        editor.save()
        kept()
        page.goto("about:blank")
    assert editor.file.read_text() == mine


def test_unsaved_work_opens_from_each_store_that_has_held_it(editor, page):
    root = editor.studio.folder.root
    (drafts := root / ".fireteam" / "drafts").mkdir(parents=True)
    shutil.copy(SAMPLES / "draft-v1.json", drafts)
    (drafts / "cut.json").write_text('{"version": 1, "val')
    editor.open(plan())
    editor.shows("((DC life (drives ((nap DoNothing)))))\n")
    work = {"text": plan([GUARD]), "saved": {"text": plan(), "stamp": None}}
    stored = [f"fireteam:draft:{root}/old.lap", json.dumps(work)]
    page.evaluate("([key, work]) => localStorage.setItem(key, work)", stored)
    editor.open(file="old.lap")
    editor.shows(plan([GUARD]))


def test_a_shipped_plan_is_read_only_until_it_is_copied(editor, expect_toast):
    editor.file.write_text("mine")
    editor.open(shipped="combat")
    editor.name("always").click()
    editor.press("Delete")
    expect_toast("only for reading")
    editor.press("ControlOrMeta+s")
    for name, refusal in (("bot", "file exists"), ("../out.lap", "outside the folder")):
        editor.dialog.get_by_label("File name").fill(name)
        editor.press("Enter")
        expect(editor.dialog.get_by_role("alert")).to_contain_text(refusal)
    editor.dialog.get_by_label("File name").fill("team/combat")
    editor.press("Enter")
    expect(editor.state).to_have_text("Saved")
    assert (editor.file.parent / "team" / "combat.lap").read_text() == PLANS["combat"].read_text()
    assert editor.file.read_text() == "mine"


def test_a_row_of_aces_is_pasted_with_its_variables_and_given_a_period(editor, page, expect_toast):
    editor.file.write_text(plan())
    page.goto(editor.studio.link("edit"))
    page.locator("section", has_text="The ace team's").get_by_role("link").last.click()
    expect(page.get_by_label("Palette", exact=True)).to_have_attribute("aria-busy", "false")
    expect(page.locator(".edit-findings")).to_contain_text("No problems")
    editor.press("ControlOrMeta+a", "ControlOrMeta+c")
    expect_toast("Copied")
    editor.open()
    editor.name("guard").click()
    editor.press("ControlOrMeta+v")
    expect_toast("The plan now declares $")
    expect(page.locator(".edit-findings .error")).to_have_count(0)
    editor.name("hurt").dblclick()
    editor.dialog.get_by_label("Period").fill("3")
    editor.press("Enter")
    expect(editor.dialog.get_by_role("alert")).to_contain_text("Write it as: seconds 3")
    editor.dialog.get_by_label("Period").fill("3 Seconds")
    editor.press("Enter")
    expect(editor.row("hurt")).to_contain_text("period seconds 3")


def test_a_plan_of_another_game_gets_its_own_palette(editor, page):
    for name in ("greenhouse.lap", "greenhouse.py"):
        shutil.copy(MORE / name, editor.file.parent)
    editor.open(file="greenhouse.lap")
    game = page.get_by_label("Senses and actions from")
    expect(game).to_have_value("greenhouse.py")
    expect(editor.entry("moisture")).to_contain_text('"herbs" or "tomatoes"')
    expect(editor.entry("see_player")).to_have_count(0)
    expect(page.locator(".edit-findings")).to_contain_text("No problems")
    editor.text.fill(editor.text.input_value().replace("(hail)", "(locusts)"))
    expect(editor.row("storm")).to_contain_text("unknown sense 'locusts'")
    game.select_option("unknown")
    expect(page.locator(".edit-findings")).to_contain_text("No problems")
    expect(editor.entry("locusts")).to_be_visible()


def test_the_thesis_plan_folds_zooms_and_is_unchanged_by_an_idle_dialog(editor, page, shared):
    original = (shared / "data" / "posh" / "plans" / "thesis-ctf.lap").read_bytes()
    editor.open(original)
    rows = page.get_by_role("treeitem")
    page.get_by_label("Fold all", exact=True).click()
    expect(rows).to_have_count(1 + len(load_plan(editor.file).collection.choices))
    height = editor.row("nothing").bounding_box()["height"]
    editor.press("-", "-", "-")
    assert editor.row("nothing").bounding_box()["height"] < 0.8 * height
    page.get_by_label("Unfold all").click()
    assert rows.count() > 87
    # Far down a text of wrapped lines, a click must still land on the line that is drawn there.
    line = page.locator(".edit-lines > div", has_text=re.compile(r"^\(C ")).last
    line.scroll_into_view_if_needed()
    page.mouse.click(line.bounding_box()["x"] + 60, line.bounding_box()["y"] + 8)
    before_caret = editor.text.evaluate("input => input.value.slice(0, input.selectionStart)")
    assert before_caret.count("\n") + 1 == load_plan(editor.file).parts[-1].place.line
    editor.name("attack attack dropped-home").dblclick()
    editor.answer("Apply")
    expect(editor.dialog).to_have_count(0)
    expect(editor.state).to_have_text("Saved")


def test_a_new_plan_is_valid_and_a_missing_one_gives_a_message(editor, page):
    page.goto(editor.studio.link("edit", file="gone.lap"))
    expect(page.locator(".empty")).to_contain_text("gone.lap: there is no such file")
    page.get_by_role("link", name="Back").click()
    page.get_by_role("button", name="New plan").click()
    editor.answer("Create")
    expect(editor.row("idle")).to_be_visible()
    assert load_plan(editor.file.with_name("plan.lap")).collection.name == "life"
