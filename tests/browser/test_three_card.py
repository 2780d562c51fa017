from playwright.sync_api import expect


def test_a_teacher_steps_deals_bets_and_finds_the_best_rule(lab):
    lab.open("02_three_card_poker.ipynb")
    lab.run_all()

    panel = lab.panel("three-card-ladder")
    with panel.redraws():
        panel.root.get_by_label("Pause at each test").check()
    with panel.redraws():
        panel.click("Next test")
    panel.type("Three cards, or indexes", "As As Kd")
    expect(panel.status).to_contain_text("ace of spades appears twice")

    panel = lab.panel("three-card-players")
    panel.drag("Players", 1)
    expect(panel.status).to_contain_text("The deck runs out")

    panel = lab.panel("three-card-casino")
    place = panel.place()
    # A bet that is typed but not yet entered must count when Deal is clicked.
    panel.field("Ante").locator("input").fill("12")
    panel.click("Deal")
    expect(panel.status).to_contain_text("Play costs another 12")
    with panel.redraws():
        panel.click("Play")
    assert b"+12 on the round" in panel.download("SVG")[1]
    assert panel.place() == place

    panel = lab.panel("three-card-threshold")
    with panel.redraws():
        panel.drag("Weakest hand played", 0.43)
    readout = panel.field("Weakest hand played").locator(".widget-readout")
    while (hand := readout.inner_text()) != "Q-6-4":
        assert hand.startswith("Q-")
        with panel.redraws():
            panel.click("Stronger" if "Q-3" <= hand < "Q-6-4" else "Weaker")
        expect(readout).not_to_have_text(hand)
    expect(panel.status).to_contain_text("686,689 / 20,358,520")

    panel = lab.panel("three-card-bankrolls")
    with panel.redraws():
        panel.drag("Rounds for each player", 1)
    panel.wait_until_idle()
    assert b"After 100,000 rounds, 0 of 200 players are ahead" in panel.download("SVG")[1]
