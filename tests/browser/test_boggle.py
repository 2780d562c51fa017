from playwright.sync_api import expect

IMPORTS = "from helpers import boggle\nfrom helpers.boggle import panels\n"


def test_words_typed_without_waiting_are_all_scored_by_an_idle_or_a_busy_kernel(lab):
    lab.run_new_notebook(f"{IMPORTS}panels.play()")
    game = lab.panel("boggle-play")
    game.type_moves("Your word", "water", "w4rt", "wear", "tart", "ear")
    expect(game.status).to_contain_text("EAR scores 1 point")
    lab.execute("import time; time.sleep(2)", wait=False)
    game.type_moves("Your word", "wart", "weather", "water", "team")
    expect(game.status).to_contain_text("TEAM scores 1 point")
    expect(game.box("Your word")).to_be_focused()
    assert "6 of 102 words · 11 of 130 points" in game.image.get_attribute("alt")

    game.button("New board").dblclick()
    expect(game.status).to_contain_text("go back to seed 123")
    expect(game.box("Seed")).to_have_value("124")


def test_an_uploaded_list_and_hidden_words_outlast_their_cell_and_the_kernel(lab, tmp_path):
    # The file is larger than the ten megabytes that Jupyter allows in one message.
    file = tmp_path / "class.txt"
    file.write_text(f"{'a' * 99}\n" * 120_000 + "quiet\nquit\ntie\n")
    notebook = lab.run_new_notebook(
        f"{IMPORTS}chosen = panels.word_list(boggle.standard_words(10))\nchosen",
        'panels.solver(chosen, board="qi te")',
    )
    chooser, solver = lab.panel("boggle-words"), lab.panel("boggle-board")
    chooser.upload(file)
    expect(solver.report).to_contain_text("3 words, 4 points")

    lab.run_cell(0)
    expect(chooser.report).to_contain_text("class.txt, 4 words")
    chooser.type_moves("Hide these words", "quiet")
    expect(solver.report).to_contain_text("2 words, 2 points")

    lab.page.evaluate("jupyterapp.shell.currentWidget.sessionContext.restartKernel()")
    lab.command("notebook:clear-all-cell-outputs")
    lab.wait_for_kernel()
    lab.run_all()
    expect(solver.report).to_contain_text("2 words, 2 points")
    lab.command("docmanager:save")
    saved = notebook.read_text("utf-8")
    assert "Hidden: 1 word" in saved
    assert "quiet" not in saved.lower()
