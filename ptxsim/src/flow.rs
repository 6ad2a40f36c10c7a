//! Finds where divergent lanes reconverge: at the immediate post-dominator of their branch.

use crate::program::{Action, Step};

const NONE: usize = usize::MAX;

/// Sets the `join` of every branch. The last step must be an unconditional return.
pub fn set_joins(steps: &mut [Step]) {
    let end = steps.len() - 1;
    let successors = |index: usize| {
        let step = &steps[index];
        let jumps: &[usize] = match &step.action {
            Action::Branch { target, .. } => std::slice::from_ref(target),
            Action::Switch { targets, .. } => targets,
            Action::Return | Action::Exit => &[end],
            // A trap ends the launch, so its path must not keep other lanes apart.
            Action::Trap => &[],
            _ => return vec![index + 1],
        };
        jumps.iter().copied().chain(step.guard.map(|_| index + 1)).collect()
    };
    let graph: Vec<_> = (0..=end).map(successors).collect();
    for (step, dominator) in steps.iter_mut().zip(post_dominators(&graph)) {
        if let Action::Branch { join, .. } | Action::Switch { join, .. } = &mut step.action {
            *join = dominator.min(end);
        }
    }
}

/// Lengauer and Tarjan's algorithm on the reversed graph, rooted at the last node. Unlike the
/// iterative one, it takes near-linear time on any graph. Nodes that never reach the root get `NONE`.
fn post_dominators(successors: &[Vec<usize>]) -> Vec<usize> {
    let count = successors.len();
    let mut predecessors = vec![Vec::new(); count];
    for (node, next) in successors.iter().enumerate() {
        next.iter().for_each(|&next| predecessors[next].push(node));
    }

    // From here on, a node goes by its depth-first number.
    let (mut numbers, mut nodes, mut parents) = (vec![NONE; count], Vec::new(), Vec::new());
    let mut pending = vec![(count - 1, 0)];
    while let Some((node, parent)) = pending.pop() {
        if numbers[node] == NONE {
            numbers[node] = nodes.len();
            pending.extend(predecessors[node].iter().map(|&next| (next, nodes.len())));
            nodes.push(node);
            parents.push(parent);
        }
    }

    let reached = nodes.len();
    let mut forest = Forest {
        ancestors: vec![NONE; reached],
        best: (0..reached).collect(),
        semi: (0..reached).collect(),
        path: Vec::new(),
    };
    let mut dominators = vec![0; reached];
    let mut buckets = vec![Vec::new(); reached];
    for node in (1..reached).rev() {
        for &next in &successors[nodes[node]] {
            if numbers[next] != NONE {
                let best = forest.evaluate(numbers[next]);
                forest.semi[node] = forest.semi[node].min(forest.semi[best]);
            }
        }
        buckets[forest.semi[node]].push(node);
        let parent = parents[node];
        forest.ancestors[node] = parent;
        for waiting in std::mem::take(&mut buckets[parent]) {
            let best = forest.evaluate(waiting);
            dominators[waiting] =
                if forest.semi[best] < forest.semi[waiting] { best } else { parent };
        }
    }
    let mut result = vec![NONE; count];
    for node in 1..reached {
        if dominators[node] != forest.semi[node] {
            dominators[node] = dominators[dominators[node]];
        }
        result[nodes[node]] = nodes[dominators[node]];
    }
    result
}

struct Forest {
    ancestors: Vec<usize>,
    best: Vec<usize>,
    semi: Vec<usize>,
    path: Vec<usize>,
}

impl Forest {
    /// The node with the least semidominator between `node` and its root. Compresses that path.
    fn evaluate(&mut self, node: usize) -> usize {
        let mut top = node;
        while self.ancestors[top] != NONE && self.ancestors[self.ancestors[top]] != NONE {
            self.path.push(top);
            top = self.ancestors[top];
        }
        while let Some(below) = self.path.pop() {
            let above = self.ancestors[below];
            if self.semi[self.best[above]] < self.semi[self.best[below]] {
                self.best[below] = self.best[above];
            }
            self.ancestors[below] = self.ancestors[above];
        }
        self.best[node]
    }
}

#[cfg(test)]
mod tests {
    use rand::prelude::*;

    use super::*;

    fn reaches_end(graph: &[Vec<usize>], start: usize, avoided: usize) -> bool {
        let mut seen = vec![false; graph.len()];
        let mut pending = vec![start];
        while let Some(node) = pending.pop() {
            if node != avoided && !std::mem::replace(&mut seen[node], true) {
                pending.extend(&graph[node]);
            }
        }
        seen[graph.len() - 1]
    }

    #[test]
    fn post_dominators_match_their_definition() {
        let mut random = StdRng::seed_from_u64(1);
        for _ in 0..2000 {
            let count = random.random_range(2..14);
            let mut edge = || random.random_bool(0.5).then(|| random.random_range(0..count));
            let graph: Vec<_> =
                (0..count).map(|_| (0..3).filter_map(|_| edge()).collect()).collect();
            let found = post_dominators(&graph);
            for (node, &found) in found.iter().enumerate().take(count - 1) {
                let all: Vec<_> = (0..count)
                    .filter(|&other| other != node && !reaches_end(&graph, node, other))
                    .collect();
                let first = all
                    .iter()
                    .find(|&&first| all.iter().all(|&other| !reaches_end(&graph, first, other)));
                let expected = if reaches_end(&graph, node, NONE) { *first.unwrap() } else { NONE };
                assert_eq!(found, expected, "node {node} of {graph:?}");
            }
        }
    }
}
