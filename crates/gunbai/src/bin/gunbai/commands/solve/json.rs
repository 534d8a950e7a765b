//! An answer as JSON.

use gunbai::{BrinkmateSolution, Mate, Move, Remark, Solution, Solver, Variation};
use serde_json::{Value, json};

use super::report::hand;
use super::{Answer, Solved};

pub fn of(solved: &Solved, solver: &Solver) -> Value {
    let start = &solved.problem.start;
    let (mut object, attacker) = match &solved.answer {
        Answer::Mate(solution) => (of_solution(solution), solver.attacker(start)),
        Answer::Brinkmate(solution) => (of_brinkmate(solution), start.turn()),
        Answer::Check(check) => {
            let line: Vec<Move> = solved.problem.line.moves().collect();
            let object = json!({
                "answer": check.soundness.to_string(),
                "moves": texts(&line),
                "findings": findings(&check.findings),
            });
            (object, solver.attacker(start))
        }
    };
    object["position"] = start.position().into();
    object["attacker"] = attacker.to_string().into();
    object["nodes"] = solved.cost.nodes().into();
    object["seconds"] = solved.cost.time().as_secs_f64().into();
    object
}

fn texts(moves: &[Move]) -> Vec<String> {
    moves.iter().map(Move::to_string).collect()
}

fn of_solution(solution: &Solution) -> Value {
    match solution {
        Solution::Mate(mate) => of_mate(mate),
        Solution::NoMate => json!({"answer": "nomate"}),
        _ => json!({"answer": "unknown"}),
    }
}

fn of_mate(mate: &Mate) -> Value {
    let variation = |variation: &Variation| {
        json!({
            "kind": variation.kind,
            "parent": variation.parent,
            "ply": variation.ply,
            "moves": texts(&variation.moves),
        })
    };
    json!({
        "answer": "mate",
        "moves": texts(&mate.moves),
        "shortest": mate.shortest,
        "book": mate.book.as_deref().map(texts),
        "left_over": hand(&mate.left_over),
        "findings": findings(&mate.alternatives),
        "variations": mate.variations.iter().map(variation).collect::<Value>(),
        "complete": mate.complete,
    })
}

fn of_brinkmate(solution: &BrinkmateSolution) -> Value {
    match solution {
        BrinkmateSolution::Brinkmate(found) => json!({
            "answer": "brinkmate",
            "moves": texts(&found.moves),
            "shortest": found.shortest,
            "threat": texts(&found.threat),
            "mate": found.is_mate,
        }),
        BrinkmateSolution::None => json!({"answer": "none"}),
        BrinkmateSolution::Unknown { none_within, .. } => {
            json!({"answer": "unknown", "none_within": none_within})
        }
        _ => json!({"answer": "unknown"}),
    }
}

fn findings(findings: &[Remark]) -> Value {
    let of_finding = |finding: &Remark| {
        json!({
            "kind": finding.kind,
            "fault": finding.is_fault,
            "ply": finding.ply,
            "moves": texts(&finding.moves),
            "square": finding.square,
            "pieces": hand(&finding.pieces),
            "text": finding.text,
        })
    };
    findings.iter().map(of_finding).collect()
}
