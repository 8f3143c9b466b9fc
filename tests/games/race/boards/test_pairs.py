"""Snakes and ladders, read from whatever a person has typed or pasted."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pidice.games.race.boards.importing.jump_list import ListFault
from pidice.games.race.boards.importing.reader import read_list
from pidice.storage.toml.problems import FaultyFileError


def read(text):
    return read_list(text.encode(), "list.txt")


def refusal(text):
    with pytest.raises(FaultyFileError) as raised:
        read(text)
    [problem] = raised.value.problems
    return problem


@pytest.mark.parametrize(
    "text",
    [
        "4 14 17 7",
        "4,14,17,7",
        "4.14.17.7",
        "4. 14. 17. 7.",
        "4, 14, 17, 7",
        "4 14, 17 7",
        "4 14. 17 7.",
        "4,14 17.7",
        "4 14,17.7",
        "4-14, 17 - 7",
        "4->14; 17 → 7",
        "4 => 14\r\n\r\n17 – 7\r\n",
        "1. 4-14\n2. 17-7",
        "1. 4-14 2. 17-7",
        "1) 4 14\n2) 17, 7",
        "1: 4 14, 2: 17 7",
        "- 4 to 14\n• 17 til 7",
        "Ladders: 4-14\nSnakes:\n17-7",
        "Stiger: 4 14 Slanger: 17 7",
        "Snakes and ladders\n4 14\n17 7",
        "1. Stige fra 4 til 14\n2. Slange fra 17 ned til 7",
        "[ladders]\n4 = 14\n[snakes]\n17 = 7",
        '{"4": 14, "17": 7}',
        "(4, 14), (17, 7)",
        "from,to\n4.0,14.0\n17.0,7.0",
        "4.00\t14.00\t17\t7",
        "4,0;14,0\n17,0\t7,0",
        "04 14 17 07 4 14",
        "4: 14\n17: 7",
        "fra 4 til 14, fra 17 til 7",
        "1. from 4 to 14\n2. from 17 to 7",
        "Ladder 1: 4 to 14\nSnake 1: 17 to 7",
        "A 10x10 board, 2024\nLadder at 4 goes to 14\nSnake on square 17 leads to 7",
        "## Ladders (1)\n* 4–14\n\n**Chutes:**\n* 17—7",
        "4-14 ladder, 17-7 snake",
        "ladder 4 14\n17 7",
        "4 -> 14 (ladder)\n17 -> 7 (snake)",
        "Gran's ladder game\n4 14\n17 7",
        "Ladders (bottom to top)\n4 14\nSnakes (tail to head)\n7 17",
        "til fra\n14 4\n7 17",
        "Ladders   Snakes\n4 - 14    17 - 7",
        "Ladder #1: 4 to 14\nSnake #1: 17 to 7",
        "Stige nr. 1: 4-14, slange nr. 1: 17-7",
        "Snakes and ladders: 4-14\n17 7",
        "Snakes and ladders 4-14, 17-7",
        "4 14  # the ladder from 4 to 14\n17 7\nPlayers: 4",
        # Spreadsheets
        '"4","14"\n"17","7"',
        "4,14,ladder\n17,7,snake",
        "stige;4;14\nslange;17;7",
        "sep=;\nMormors bræt 1987;;\n;;\nFra felt;Til felt;Type\n4;14;Stige\n;;\n17;7;Slange",
        "Snakes and ladders 1-100,\nBoard 2 of 3,\nfrom,to\n4,14\n17,7",
        "Til;Fra\n14,00;4,00\n7,00;17,00",
        "kind\tend\tstart\nL\t14\t4\nS\t7\t17",
        ',from,to,notes\n0,4,14,"long, 2 rows\nup"\n1,17,7,',
        "#,Square,Goes to,Length\n1,4,14,10\n2,17,7,-10",
        "Type,Head,Tail\nladder,14,4\nsnake,17,7",
        "Type,Bottom,Top\nladder,4,14\nsnake,7,17",
        "Ladders,\nfoot,top\n4,14\n,\nSnakes,\ntail,head\n7,17",
        "from,to\nLadders,\n4,14\nSnakes,\n17,7",
        "Stiger;;;Slanger;\nFra;Til;;Fra;Til\n4;14;;;\n;;;17;7",
        "Ladders,,Snakes,\n4,14,17,7",
        "Ladders\tSnakes\n4-14\t17-7",
        "ladder_start,ladder_end,snake_tail,snake_head\n4,14,7,17",
        "Stigebund;Stigetop;Slangehoved;Slangehale\n4;14;17;7",
        "type,from,to,type,from,to\nladder,4,14,snake,17,7",
        "| Type | To | From |\n|---|---|---|\n| Ladder | 14 | 4 |\n| Snake | 7 | 17 |",
        "Type    From  To\nLadder  4     14\nSnake   17    7",
        # Dictionaries
        '{"ladders": [], "jumps": [[4, 14], [17, 7]], "name": "Take 2", "players": 4}',
        '{"board": {"ladders":\n{"4":\n14}, "snakes": {"17": 7}}}',
        "# Gran's\nLADDERS: dict[int, int] = {\n  4: 14,  # torn\n}\nSNAKES = {17: 7,}",
        "board = {4: 14, 17: 7}",
        '```json\n{"rows": 10.0, "ladders": {"4": 14}, "snakes": {"17": 7}}\n```',
        '// Ours\n{"ladders": {"4": 14}, "snakes": {"17": 7}}',
        "  { from: 4, to: 14 },\n  { from: 17, to: 7 },",
        "{\n// Ladders\n4: 14,\n// Snakes\n17: 7}",
        "{4: 14, 17: 7}",
        "[[4, 14], [17, 7]]",
        '[{"from": 4, "to": 14, "colour": {"r": 9}}, {"from": 17, "to": 7}]',
        "[4, 14]\n[17, 7]",
        "[('ladder', 4, 14), ('snake', 17, 7)]",
        '{"ladders": [{"from": 4, "to": 14}], "chutes": [{"end": "7", "start": 17.0}]}',
        '{"4": {"to": 14, "type": "ladder"}, "17": {"to": 7, "name": "Kaa"}}',
        '{"from": 4, "to": 14}\n{"from": 17, "to": 7}',
        "Ladders\n{4: 14}\nSnakes:\n{17: 7}",
    ],
)
def test_the_pairs_that_were_meant(text):
    assert read(text).jumps == {4: 14, 17: 7}


@pytest.mark.parametrize("text", ["13 0", "13,0", "13-0", "Snakes: 13 to 0"])
def test_a_snake_may_lead_to_the_start(text):
    assert read(text).jumps == {13: 0}


@pytest.mark.parametrize(
    ("text", "kind", "part"),
    [
        ("4-14, 9-, 17-7, 54", ListFault.UNREADABLE, "9-"),
        ("4 14 l7 7", ListFault.UNREADABLE, "l7"),
        ("17 -10", ListFault.UNREADABLE, "-10"),
        ("5 = +12", ListFault.UNREADABLE, "= +12"),
        ("14 <- 4", ListFault.UNREADABLE, "<-"),
        ("4 1400000000", ListFault.UNREADABLE, "1400000000"),
        ("4-14, 9, 17-7, 54", ListFault.NO_PAIR, "9"),
        ("4 14, 9, 17 7, 54", ListFault.NO_PAIR, "9"),
        ("4 14,9,17 7,54", ListFault.NO_PAIR, "9"),
        ("4-14 9 17-7 54", ListFault.NO_PAIR, "9"),
        ("4 14 9, 17 7 54", ListFault.NO_PAIR, "4 14 9, 17 7 54"),
        ("4 14\n9\n17 7\n54", ListFault.NO_PAIR, "9"),
        ("1\t4\t14\n2\t9\t31", ListFault.NO_PAIR, "1 4 14"),
        ("1. 4-14\n2. 9", ListFault.NO_PAIR, "2. 9"),
        ("4-14-9-31", ListFault.NO_PAIR, "4-14-9-31"),
        ("4.5-14", ListFault.NO_PAIR, "4.5-14"),
        ("-4 14", ListFault.UNREADABLE, "-4"),
        ("13,0 25,0", ListFault.UNCLEAR, "13,0 25,0"),
        ("Snakes: 7-17", ListFault.SNAKE_UP, "7-17"),
        ("Stiger:\n4 14\n31 9", ListFault.LADDER_DOWN, "31 9"),
        ("4 14, 4 2", ListFault.TWICE, "4 2"),
    ],
)
def test_the_bad_part_is_quoted(text, kind, part):
    problem = refusal(text)
    assert problem.phrase.key == kind
    assert f"“{part}”" in problem.message


@pytest.mark.parametrize(
    ("text", "kind", "line"),
    [
        ("Snakes:", ListFault.EMPTY, None),
        ("4 14\n17 to start", ListFault.UNREADABLE, 2),
        ("Snake from 17 back home\n4 14", ListFault.UNREADABLE, 1),
        ("4 14\n7 from 17", ListFault.UNCLEAR, 2),
        ("4 14\n990 1.000", ListFault.NO_PAIR, 2),
        ("4 14\n7 17 (snake)", ListFault.SNAKE_UP, 2),
        ("Ladders\n4 14\nsnake 17 7", ListFault.LADDER_DOWN, 3),
        ("Ladders\n4 14\nThe snakes are\n7 17", ListFault.SNAKE_UP, 4),
        ("4;14;17;7\n9;;54;", ListFault.UNCLEAR, 2),
        ("Title\n\nkind,from,to\nladder,4,14\nsnake,7,17", ListFault.SNAKE_UP, 5),
        ("kind,from,to\nbonus,4,14", ListFault.KIND, 2),
        ("from,to\n#REF!,14\n17,7", ListFault.UNREADABLE, 2),
        ("#DIV/0!,14\n17,7", ListFault.UNREADABLE, 1),
        ("n/a,14\n17,7", ListFault.UNREADABLE, 1),
        ("kind,from,to\nladder,four,fourteen", ListFault.UNREADABLE, 2),
        ("from,to\n4,14\n17,", ListFault.NO_PAIR, 3),
        ("from,to\n4,14\n,7", ListFault.NO_PAIR, 3),
        ("from;to\n4,5;14", ListFault.UNREADABLE, 2),
        ("from,to\n4,=A2+10", ListFault.UNREADABLE, 2),
        ("from,to\n4,14,17,7", ListFault.TITLES, 2),
        ('from,to,note\n4,14,"long\n17,7,', ListFault.UNREADABLE, 2),
        ("from,to,to\n4,14,7", ListFault.TITLES, 1),
        ("square,steps\n4,10", ListFault.TITLES, 2),
        ("top,bottom\n14,4", ListFault.TITLES, 2),
        ("head,tail\n7,17", ListFault.SNAKE_UP, 2),
        ("Ladders;Snakes\n4;17", ListFault.NO_PAIR, 2),
        ("Stiger;;Slanger;\nfra;til;fra;til\n4;14;7;17", ListFault.SNAKE_UP, 3),
        ('{"4": 14,\n"4": 2}', ListFault.TWICE, None),
        ('{"snakes": {\n"17": 7,\n"4": 14}}', ListFault.SNAKE_UP, None),
        ('[\n{"type": "ladder",\n"from": 14, "to": 4}]', ListFault.LADDER_DOWN, None),
        ("[[4, 14],\n[17, 7, 3]]", ListFault.NO_PAIR, None),
        ("ladders = [4, 9, 21, 28]", ListFault.NO_PAIR, 1),
        ("snake_heads = [54, 17]\nsnake_tails = [34, 7]", ListFault.UNCLEAR, 1),
        ('[{"from": 4, "steps": 10}]', ListFault.NO_PAIR, None),
        ("{4: 14,\n17: -10}", ListFault.UNREADABLE, 2),
        ("{4: 14,\n17: null}", ListFault.UNREADABLE, 2),
        ("{4: 14,\n17: 3 + 4}", ListFault.UNREADABLE, 2),
        ("{4: 14,\n17: max(3, 7)}", ListFault.PROGRAM, None),
        ("{4: 14,\n17: 7.5}", ListFault.UNREADABLE, 2),
        ("{4: 14,\nl7: 7}", ListFault.MIGHT_BELONG, 2),
        ("\n{4: 14,\n17: 7", ListFault.BRACKETS, None),
        ('[{"ladders": {"4": 14}},\n{"ladders": {"9": 31}}]', ListFault.TWO_BOARDS, None),
        ('{"ladders": {"4": 14}\n"snakes": {"17": 7}}', ListFault.JSON, 2),
        ("from,to,steps\n4,14,12", ListFault.UNCLEAR, 2),
        ("Miss a turn: 12\n4 14", ListFault.UNREADABLE, 1),
        ("17 back home\n4 14", ListFault.UNREADABLE, 1),
        pytest.param("[" * 5000 + "4", ListFault.BRACKETS, None, id="deep"),
        pytest.param("".join(f"{n} 1\n" for n in range(2000)), ListFault.TOO_MANY, 1001, id="many"),
    ],
)
def test_what_is_unclear_or_contradicts_itself_is_refused_with_its_line(text, kind, line):
    problem = refusal(text)
    assert (problem.phrase.key, problem.line) == (kind, line)


@pytest.mark.parametrize(
    ("text", "left_out"),
    [
        ("Ladders\n4 14\n\nSnakes\nhead,tail\n17,7", []),
        (
            "Board no. 2\n4 14 (the long one)\n# torn\n17 7\nPlayers: 4",
            [(1, "Board no. 2"), (2, "(the long one)"), (3, "# torn"), (5, "Players: 4")],
        ),
        ("Ours;;\nfra;til;farve\n4;14;rød\n17;7;blå", [(1, "Ours"), (2, "farve")]),
        (
            '{"name": "Ours",\n"ladders": [[4, 14]], "snakes": [[17, 7]]}',
            [(None, "name: Ours")],
        ),
    ],
)
def test_what_is_left_out_is_noted(text, left_out):
    found = read(text)
    assert found.jumps == {4: 14, 17: 7}
    assert [(piece.line, piece.text) for piece in found.left_out] == left_out


@pytest.mark.parametrize(
    "title",
    [
        "Snakes and ladders 1-100",
        "Snakes & Ladders: 1 to 100",
        "Slanger og stiger (1–100)",
        "Gran's ladder game 1-100",
        "Snakes and ladders 2",
        "Board 2 of 3",
        "Class 2-3",
        "1-100",
        "5-7 years",
        "Ages 4 to 8, 2-4 players",
        "2nd edition",
        "Race to 100",
        "To Anna from Gran",
        "Steps to the top",
        "Summer 2023/24",
        "Our board\nRoom 12, shelf 3\n",
    ],
)
@pytest.mark.parametrize(
    "body", ["4 14\n17 7", "from,to\n4,14\n17,7", "Ladders\n4,14\nSnakes\n17,7"]
)
def test_a_title_is_left_out_whatever_it_says(title, body):
    assert read(f"{title}\n{body}").jumps == {4: 14, 17: 7}


@pytest.mark.parametrize(
    ("text", "part"),
    [
        ("board = {4: 14}\nscores = {1: 0, 2: 0}", "scores: {1: 0, 2: 0}"),
        ("ladders = {4: 14}\nscores = {1: 0, 2: 0}", "scores: {1: 0, 2: 0}"),
        ("ladders_easy = {4: 14}\nladders_hard = {9: 31}", "ladders_easy: {4: 14}"),
        ('{"ladders": [[4, 14]], "stars": [[9, 31]]}', "stars: [[9, 31]]"),
        ('{"ladders": [[4, 14]], "dice": 2}', "dice: 2"),
        ('{"start": 0, "jumps": [[4, 14]]}', "start: 0"),
        ('[{"from": 4, "to": 14, "wait": 2}]', "wait: 2"),
        ("4 14\n#9 31", "#9 31"),
        ("{4: 14,  # and 9: 31\n}", "# and 9: 31"),
        ("from,to,also\n4,14,31", "also: 31"),
        ("4 14\nSnakes and ladders 1-100", "Snakes and ladders 1-100"),
        ("Climb at 9 up to 31\n4 14", "Climb at 9 up to 31"),
        ("Ladr 4 14\n17 7", "Ladr 4 14"),
        ("The big ladder 4-14\n17 7", "The big ladder 4-14"),
        ("Snakes and ladders 4-14\n17-7", "Snakes and ladders 4-14"),
        ("17 7\nLadder from four to fourteen", "Ladder from four to fourteen"),
    ],
)
def test_numbers_that_might_belong_to_the_board_are_never_left_out(text, part):
    message = refusal(text).phrase
    assert (message.key, message.values["part"]) == (ListFault.MIGHT_BELONG, part)


@pytest.mark.parametrize(
    "text",
    [
        "let snakesAndLadders: Record<number, number> = {\n// Ladders\n4: 14,\n/* Snakes */ 17: 7}",
        "const jumps: { [key: number]: number } = { 4: 14, // Ladder\n 17: 7 } as const;",
        "const snakes = [{ tail: 7, head: 17 }];\nconst ladders = [{ top: 14, bottom: 4 }];",
        "jumps = [Ladder(4, 14), Snake(head=17, tail=7)]",
        "const jumps = new Map([[4, 14], [17, 7]]);",
        "$ladders = [4 => 14]; $snakes = [17 => 7];",
        "import random\nladders = {4: 14}\nsnakes = {17: 7}\nroll = random.randint(1, 6)",
        "jumps.put(4, 14);\njumps.put(17, 7);",
        "moves[4] = 14\nmoves[17] = 7",
    ],
)
def test_for_a_program_the_advice_is_to_paste_only_the_pairs(text):
    assert "Paste only the pairs" in refusal(text).message


@given(
    st.dictionaries(st.integers(2, 1000), st.integers(1, 1000), min_size=1, max_size=6),
    st.sampled_from([" ", ",", ".", ", ", "-", " -> ", "\t", " til "]),
    st.sampled_from([" ", ",", ".", ", ", "; ", "\n"]),
)
def test_any_one_way_of_writing_reads_back(pairs, within, between):
    assert read(between.join(f"{a}{within}{b}" for a, b in pairs.items())).jumps == pairs


_BITS = [*'014 .,;-:()[]{}>=#"\n\t', "from", "to", "Snakes", "ladder", "type", "head", "4,14"]


@given(st.lists(st.sampled_from(_BITS), max_size=30).map("".join))
def test_any_text_gives_pairs_or_a_reason(text):
    try:
        found = read(text)
    except FaultyFileError as error:
        assert (error.problems[0].line or 1) <= text.count("\n") + 1  # noqa: PT017
    else:
        assert all(str(start) in text and str(end) in text for start, end in found.jumps.items())
