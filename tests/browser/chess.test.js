import assert from "node:assert/strict";
import { test } from "node:test";

import { alerted, assertAccessible, box, button, choose, data, downloaded, enter, press, result, settles, visit } from "./support/harness.js";

const TWO_PEOPLE = "#/chess?white=human&black=human";
const square = (page, name) => page.locator(`[data-square=${name}]`);
const plies = (page, expected) => settles(async () => (await page.locator(".ply").allTextContents()).join(" "), expected);
const ready = (page) => page.locator(".square.movable").first().waitFor();
const TAGGED = '[Event "Club night"]\n[Site "Zürich"]\n[Date "1953.08.30"]\n[Round "4"]\n[White "Müller"]\n[Black "Zoë"]\n[Result "*"]\n[WhiteElo "2100"]\n\n1. e4 *\n';

async function load(page, text) {
  await box(page, "PGN").fill(text);
  await press(page, "Import");
}

function openFiles(page, files) {
  const chosen = Object.entries(files).map(([name, buffer]) => ({ name, mimeType: "application/octet-stream", buffer }));
  return page.getByLabel("Open a file").setInputFiles(chosen);
}

test("click, drag, keys and typing all move, through a reload to checkmate and the history", async (t) => {
  const page = await visit(t, TWO_PEOPLE);
  await ready(page);
  await square(page, "f2").click();
  assert.equal(await page.locator(".reachable").count(), 2);
  await square(page, "f3").click();
  await plies(page, "f3");
  await square(page, "e7").dragTo(square(page, "e5"));
  await plies(page, "f3 e5");
  await page.reload();
  await ready(page);
  await square(page, "e2").focus();
  for (const key of ["ArrowRight", "ArrowRight", "Enter", "ArrowUp", "ArrowUp", "Enter"]) await page.keyboard.press(key, { delay: 60 });
  await plies(page, "f3 e5 g4");
  await enter(page, "Move", "Qh5");
  await alerted(page, "“Qh5” is not a legal move");
  await enter(page, "Move", " qh4 ");
  assert.equal(await result(page), "0-1");
  assert.equal(await square(page, "e1").getAttribute("aria-label"), "e1, white king, check");
  assert.match(await downloaded(page, "Export game"), /\n\n1\. f3 e5 2\. g4 Qh4# 0-1\n$/);
  await press(page, "Earlier");
  assert.match(await data(page, "board", "fen"), /^rnbqkbnr\/pppp1ppp.* b KQkq/);
  await page.getByRole("link", { name: "History" }).click();
  await page.getByRole("cell", { name: "Black won" }).waitFor();
});

test("touch promotes to a chosen piece on a flipped board", async (t) => {
  const page = await visit(t, `${TWO_PEOPLE}&fen=7k/P6p/8/8/8/8/8/K7+w+-+-+0+1`, { hasTouch: true, viewport: { width: 360, height: 740 } });
  await ready(page);
  await press(page, "Flip board");
  await square(page, "a7").tap();
  await square(page, "a8").tap();
  await press(page, "Knight");
  await settles(() => data(page, "board", "fen"), "N6k/7p/8/8/8/8/8/K7 b - - 0 1");
  await press(page, "Offer draw as White");
  await press(page, "Accept draw");
  assert.equal(await result(page), "1/2-1/2");
});

test("the computer replies, and two workers play each other under the inspector", async (t) => {
  const page = await visit(t, "#/chess?level=hard");
  await enter(page, "Move", "e4");
  await settles(() => page.locator(".ply").count(), 2);
  await press(page, "Resign");
  await press(page, "Keep playing");
  await press(page, "Offer draw");
  await press(page, "Yes, offer it");
  await page.getByText("Black has declined the draw.").waitFor();
  await press(page, "Resign");
  await press(page, "Yes, resign");
  assert.equal(await result(page), "0-1");
  const watched = await visit(t, "#/chess?white=computer&black=computer&level=easy&seed=1&speed=max&inspect=1&autostart=1");
  await result(watched);
  assert.ok((await watched.getByTestId("message").count()) > 60);
  await settles(() => watched.workers().length, 0);
});

test("an import that is refused leaves the game alone, and one of several games can be chosen", async (t) => {
  const page = await visit(t, TWO_PEOPLE);
  await enter(page, "Move", "d4");
  await plies(page, "d4");
  await load(page, "1. e4 e5 2. Ke3");
  await alerted(page, "Move 2 for White");
  await plies(page, "d4");
  await load(page, '[White "<i>A</i>"]\n1. e4 {best} e5 (1... c5) *\n\n1. c4 1-0');
  await plies(page, "e4 e5");
  await page.getByText("<i>A</i>", { exact: true }).waitFor();
  await choose(page, "2 games", "1");
  assert.equal(await result(page), "1-0");
  await load(page, "r3k2r/8/8/8/8/8/8/R3K2R w KQkq - 0 1");
  await plies(page, "");
  await enter(page, "Move", "Rxa8+");
  await settles(() => data(page, "board", "fen"), "R3k2r/8/8/8/8/8/8/4K2R b Kk - 0 1");
  await load(page, "1. f3 e5 2. g4 Qh4#");
  assert.equal(await result(page), "0-1");
  await page.getByRole("link", { name: "History" }).click();
  await page.getByText("No games here yet").waitFor();
});

test("a link with a bad position names the cause and waits for Start", async (t) => {
  const page = await visit(t, "#/chess?fen=8/8/8/8/8/8/8/K7&autostart=1");
  await alerted(page, /“fen”.*no king/);
  await settles(() => page.workers().length, 0);
  await page.waitForTimeout(1000);
  assert.equal(await page.locator(".square.movable").count(), 0);
  await press(page, "Start");
  await ready(page);
});

test("a new player takes over the whole game, even while the timeline looks back", async (t) => {
  const page = await visit(t, `${TWO_PEOPLE}&inspect=1`);
  await enter(page, "Move", "d4");
  await plies(page, "d4");
  await page.getByLabel("Timeline").fill("1");
  await choose(page, "Black", "computer");
  await settles(() => page.locator(".ply").count(), 2);
  await page.getByText("it began in mid-game").waitFor();
});

test("swapping sides lets the computer make no move for the side that a person is about to take", async (t) => {
  const page = await visit(t, "#/chess?level=easy&speed=max");
  await enter(page, "Move", "e4");
  await settles(() => page.locator(".ply").count(), 2);
  await choose(page, "White", "computer");
  await button(page, "Let the computer play both").waitFor();
  await page.reload();
  await ready(page);
  assert.equal(await page.locator(".ply").count(), 2);
  await choose(page, "Black", "human");
  await page.getByText("Black to move").waitFor();
  await ready(page);
  assert.equal(await page.locator(".ply").count(), 3);
  await choose(page, "Black", "computer");
  await press(page, "Let the computer play both");
  await page.locator(".ply").nth(5).waitFor();
});

test("a named player's game is theirs in its export and in the history, whose filters outlast a replay", async (t) => {
  const page = await visit(t, "#/chess?level=easy&speed=max");
  await box(page, "Name").fill("Ada");
  await load(page, TAGGED.replace("1. e4 *", "1. e4 e5 0-1"));
  await result(page);
  await press(page, "Play from here");
  await ready(page);
  await choose(page, "Black", "computer");
  await ready(page);
  assert.match(await downloaded(page, "Export game"), /White "Ada"[^]*OriginalWhite "Müller"[^]*OriginalWhiteElo "2100"/);
  await press(page, "Resign");
  await press(page, "Yes, resign");
  await result(page);
  await page.evaluate(() => (location.hash = "#/history?game=chess&player=Ada"));
  await page.getByRole("link", { name: "Replay" }).click();
  await page.locator(".chess-player").getByText("Ada").waitFor();
  await page.getByRole("link", { name: "All games" }).click();
  assert.equal(await page.getByRole("combobox", { name: "Player" }).inputValue(), "Ada");
  await choose(page, "Game", "housie");
  await page.getByText("No game matches these filters, which hide 1 game.").waitFor();
  await press(page, "Clear the filters");
  await page.getByTestId("record").waitFor();
});

test("an opponent with the same favourite set is drawn in their second", async (t) => {
  const page = await visit(t, TWO_PEOPLE);
  await page.getByText("Pieces", { exact: true }).click();
  const kings = () => Promise.all(["e1", "e8"].map((name) => square(page, name).locator("use").getAttribute("href")));
  await choose(page, "Opponent’s favourite", "blocks");
  await choose(page, "Opponent’s second favourite", "tokens");
  await settles(kings, ["#classic-k", "#blocks-k"]);
  await choose(page, "Your favourite", "blocks");
  await settles(kings, ["#blocks-k", "#tokens-k"]);
});

test("two people each have their own Resign, and a draw offer survives a reload", async (t) => {
  const page = await visit(t, TWO_PEOPLE);
  await enter(page, "Move", "e4");
  await plies(page, "e4");
  await press(page, "Offer draw as White");
  await page.getByText("White offers a draw.").waitFor();
  await page.reload();
  await ready(page);
  await assertAccessible(page);
  await press(page, "Decline");
  await page.getByText("Black has declined the draw.").waitFor();
  await press(page, "Resign as White");
  await press(page, "Yes, resign");
  assert.equal(await result(page), "0-1");
});

test("an unfinished import waits, keeps its tags through a reload, and is handed to the computer by choice", async (t) => {
  const page = await visit(t, "#/chess?level=easy&speed=max");
  await load(page, TAGGED);
  await page.getByText("A person now has the computer’s seat").waitFor();
  await page.reload();
  await ready(page);
  assert.equal(await downloaded(page, "Export game"), TAGGED);
  await choose(page, "Black", "computer");
  await settles(() => page.locator(".ply").count(), 2);
  assert.deepEqual(await page.locator(".chess-player b").allTextContents(), ["Computer (easy)", "Müller"]);
});

test("a finished game is played on from its end or from earlier, and no move goes to a position that is not shown", async (t) => {
  const page = await visit(t, TWO_PEOPLE);
  await load(page, "1. e4 e5 2. Nf3 1-0");
  assert.equal(await result(page), "1-0");
  await press(page, "Play from here");
  await enter(page, "Move", "Nc6");
  await plies(page, "e4 e5 Nf3 Nc6");
  await page.locator(".ply").nth(1).click();
  await enter(page, "Move", "d4");
  await alerted(page, /“d4” cannot be played while the board shows an earlier position.*Play from here/);
  await square(page, "d2").click();
  await page.getByText("A move cannot be played while").waitFor();
  await press(page, "Play from here");
  await enter(page, "Move", "d4");
  await plies(page, "e4 e5 d4");
  await press(page, "Undo");
  await plies(page, "e4 e5 Nf3 Nc6");
});

test("Start and Import can be undone, and a new game has no flip, draft or error from the last", async (t) => {
  const page = await visit(t, TWO_PEOPLE);
  const topLeft = () => page.locator(".square").first().getAttribute("data-square");
  await enter(page, "Move", "d4");
  await plies(page, "d4");
  await press(page, "Flip board");
  await enter(page, "Move", "--");
  await alerted(page, "null move");
  assert.equal(await topLeft(), "h1");
  await press(page, "Start");
  await plies(page, "");
  assert.deepEqual([await topLeft(), await box(page, "Move").inputValue(), await page.getByRole("alert").count()], ["a8", "", 0]);
  await press(page, "Undo");
  await plies(page, "d4");
  await load(page, "1. e4 *\n\n1. c4 *");
  await plies(page, "e4");
  await choose(page, "2 games", "1");
  await plies(page, "c4");
  await press(page, "Undo");
  await plies(page, "d4");
});

test("several files open at once, and one in Latin-1 is never garbled", async (t) => {
  const page = await visit(t, TWO_PEOPLE);
  assert.equal(await page.getByLabel("Open a file").getAttribute("accept"), null, "iOS would grey out .pgn");
  await openFiles(page, {
    "old.pgn": Buffer.from(TAGGED, "latin1"),
    "new.pgn": Buffer.from(`\ufeff${TAGGED}`),
    "puzzle.epd": Buffer.from('4k3/8/8/8/8/8/8/4K2R w K - bm O-O; id "1";'),
  });
  await alerted(page, "old.pgn is not UTF-8");
  await assertAccessible(page);
  await press(page, "Read as Latin-1 (ANSI)");
  await plies(page, "e4");
  const games = page.getByRole("combobox", { name: "3 games" }).getByRole("option");
  assert.deepEqual(await games.allTextContents(), ["1. Müller v Zoë", "2. Müller v Zoë", "3. Position"]);
  await choose(page, "3 games", "2");
  await settles(() => data(page, "board", "fen"), "4k3/8/8/8/8/8/8/4K2R w K - 0 1");
  await openFiles(page, { "notepad.pgn": Buffer.from(`\ufeff${TAGGED}`, "utf16le") });
  await choose(page, "Other encoding", "utf-16le");
  await page.getByText("Müller", { exact: true }).waitFor();
});

test("a link's position is checked again after its worker could not be fetched", async (t) => {
  const page = await visit(t, "#/history");
  const worker = /chess_worker.*\.wasm/;
  await page.route(worker, (route) => route.fulfill({ status: 503 }));
  await page.evaluate(() => (location.hash = "#/chess?fen=4k3/8/8/8/8/8/8/4K2R+w+K+-+0+1"));
  await page.getByRole("alert").waitFor();
  await page.unroute(worker);
  await press(page, "Start");
  await ready(page);
  assert.equal(await data(page, "board", "fen"), "4k3/8/8/8/8/8/8/4K2R w K - 0 1");
});

test("a move made while paused shows as unconfirmed, and a second is refused with the reason", async (t) => {
  const page = await visit(t, TWO_PEOPLE);
  await ready(page);
  await press(page, "Pause");
  await enter(page, "Move", "e4");
  await settles(() => page.locator(".unconfirmed").count(), 2);
  await enter(page, "Move", "d4");
  await alerted(page, "the game is paused");
  await button(page, "Resume").click();
  await plies(page, "e4");
});

test("without deduplication a duplicate lists a move twice, and the broken rule is named", async (t) => {
  const page = await visit(t, `${TWO_PEOPLE}&off=deduplication&experiment=duplicate`);
  await enter(page, "Move", "e4");
  await plies(page, "e4 e4");
  assert.match(await page.getByTestId("violation").first().textContent(), /handled “position e4” twice/);
});
