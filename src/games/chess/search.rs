//! Iterative alpha-beta with a capture search. It counts positions, not seconds, so a seed repeats its moves.

use std::cmp::Reverse;

use owlchess::{Board, DrawReason, movegen::legal};

use super::{
    Level, Move, Position,
    evaluation::{evaluate, worth},
    position::plain,
};
use crate::seed::Dice;

const MATE: i32 = 1_000_000;
const POSITIONS_PER_SLICE: u32 = 15_000;
/// Searches this shallow get twice the budget, since they are what finds a mate in two.
const SURE_DEPTH: u32 = 3;
const BUDGET: u32 = 200_000;
/// Captures and checks are followed this far past the depth. On a board full of queens they never die down.
const EXTRA_PLIES: u32 = 6;
const MAX_DEPTH: u32 = 12;
const MAX_PLY: usize = (MAX_DEPTH + EXTRA_PLIES) as usize;

pub struct Search {
    board: Board,
    /// The best comes first. Each has a whim, which is added to its score.
    roots: Vec<(owlchess::Move, i32)>,
    next_root: usize,
    best_score: i32,
    depth: u32,
    max_depth: u32,
    positions: u32,
    /// The positions of the game so far, and of the line being searched.
    path: Vec<u64>,
    /// Per ply, the last quiet move that refuted something.
    killers: [owlchess::Move; MAX_PLY],
}

impl Search {
    pub fn new(position: &Position, level: Level, dice: &mut Dice) -> Search {
        let (max_depth, whim) = match level {
            Level::Easy => (1, 160),
            Level::Medium => (2, 30),
            Level::Hard => (MAX_DEPTH, 8),
        };
        Search {
            board: position.board.clone(),
            roots: legal::gen_all(&position.board)
                .iter()
                .map(|&root| (root, dice.below(whim) as i32))
                .collect(),
            next_root: 0,
            best_score: -MATE,
            depth: 1,
            max_depth,
            positions: 0,
            path: position.seen.iter().map(|seen| seen.zobrist_hash()).collect(),
            killers: [owlchess::Move::NULL; MAX_PLY],
        }
    }

    pub fn best(&self) -> Option<Move> {
        self.roots.first().map(|&(root, _)| plain(root))
    }

    pub fn positions_searched(&self) -> u32 {
        self.positions
    }

    /// Searches a slice, and returns whether there is more to do.
    pub fn advance(&mut self) -> bool {
        let slice_end = self.positions + POSITIONS_PER_SLICE;
        while self.positions < slice_end {
            if self.next_root == self.roots.len() {
                let spent = self.depth >= SURE_DEPTH && self.positions > BUDGET / 3;
                if spent || self.depth == self.max_depth || self.roots.len() < 2 || self.best_score > MATE / 2
                {
                    return false;
                }
                (self.depth, self.next_root, self.best_score) = (self.depth + 1, 0, -MATE);
            }
            let (root, whim) = self.roots[self.next_root];
            let Some(score) =
                self.after(&self.board.clone(), root, self.depth - 1, self.best_score - whim, MATE, 1)
            else {
                return false;
            };
            // Whims must not make a slower mate look better.
            let score = if score.abs() > MATE / 2 { score } else { score + whim };
            if score > self.best_score {
                self.best_score = score;
                self.roots[..=self.next_root].rotate_right(1);
            }
            self.next_root += 1;
        }
        true
    }

    /// The score of a move for the side that makes it, or `None` once the budget has run out.
    fn after(
        &mut self,
        board: &Board,
        played: owlchess::Move,
        depth: u32,
        alpha: i32,
        beta: i32,
        ply: usize,
    ) -> Option<i32> {
        self.positions += 1;
        if self.positions > if self.depth > SURE_DEPTH { BUDGET } else { 2 * BUDGET } {
            return None;
        }
        let board = board.make_move(played).ok()?;
        let repeats = self
            .path
            .iter()
            .rev()
            .take(board.raw().move_counter.into())
            .any(|&seen| seen == board.zobrist_hash());
        let drawn = board.calc_draw_simple();
        if repeats
            || drawn == Some(DrawReason::InsufficientMaterial)
            || (drawn.is_some() && board.has_legal_moves())
        {
            return Some(0);
        }
        self.path.push(board.zobrist_hash());
        let reply = self.score(&board, depth, -beta, -alpha, ply);
        self.path.pop();
        reply.map(|score| -score)
    }

    fn score(&mut self, board: &Board, depth: u32, mut alpha: i32, beta: i32, ply: usize) -> Option<i32> {
        if ply as u32 == self.depth + EXTRA_PLIES {
            return Some(evaluate(board));
        }
        let captures_only = depth == 0 && !board.is_check();
        let mut best = if captures_only { evaluate(board) } else { ply as i32 - MATE };
        if best >= beta {
            return Some(best);
        }
        let mut moves = if captures_only { legal::gen_capture(board) } else { legal::gen_all(board) };
        if moves.is_empty() && !board.is_check() && !(captures_only && board.has_legal_moves()) {
            return Some(0);
        }
        let (standing, killer) = (best, self.killers[ply]);
        moves.sort_unstable_by_key(|played| {
            let attacker = played.src_cell().piece().map_or(0, worth);
            Reverse(if gain(board, played) > 0 {
                10 * gain(board, played) - attacker / 10
            } else {
                i32::from(*played == killer)
            })
        });
        for played in &moves {
            alpha = alpha.max(best);
            if captures_only && standing + gain(board, played) + 200 < alpha {
                best = alpha;
                break;
            }
            best = best.max(self.after(board, *played, depth.saturating_sub(1), alpha, beta, ply + 1)?);
            if best >= beta {
                if gain(board, played) == 0 {
                    self.killers[ply] = *played;
                }
                break;
            }
        }
        Some(best)
    }
}

fn gain(board: &Board, played: &owlchess::Move) -> i32 {
    board.get(played.dst()).piece().map_or(0, worth) + played.kind().promote().map_or(0, worth)
}
