//! The searches over any state, against Bellman and Ford's relaxation and a list of all routes.

use grid_core::{
    prelude::*,
    search::{Found, Moves, Space, Steps},
};
use insta::assert_snapshot;
use itertools::{Itertools, iproduct};

use crate::{blamed, every_grid, size};

/// The cost of the step from each state, by row, to each other.
#[derive(Debug)]
struct Graph(Grid<Option<usize>>);

impl Graph {
    fn states(&self) -> usize {
        self.0.size().rows()
    }

    fn steps(&self, from: usize) -> impl Iterator<Item = (usize, usize)> {
        self.0.row(from).iter().enumerate().filter_map(|(to, &cost)| Some((to, cost?)))
    }

    fn moves<S: Space<State = usize>>(&self) -> impl Fn(usize, &mut Moves<S>) + Copy {
        |from, next| next.extend(self.steps(from))
    }

    fn unit_steps<S: Space<State = usize>>(&self) -> impl Fn(usize, &mut Steps<S>) {
        |from, next| next.extend(self.steps(from).map(|(to, _)| to))
    }

    /// Names every state, and says whether a step leads there.
    fn offers<S: Space<State = usize>>(&self) -> impl Fn(usize, &mut Steps<S>) {
        |from, next| {
            (0..self.states()).for_each(|to| next.push_if(self.0[(from, to)].is_some(), to));
        }
    }

    fn capped(&self, least: usize, most: usize) -> Self {
        Self(self.0.map(|cost| cost.map(|cost| cost.clamp(least, most))))
    }

    fn reversed(&self) -> Self {
        Self(self.0.transpose())
    }

    fn relaxed(&self, starts: &[usize]) -> Vec<Option<usize>> {
        let mut costs =
            (0..self.states()).map(|state| starts.contains(&state).then_some(0)).collect_vec();
        for (_, from) in iproduct!(0..self.states(), 0..self.states()) {
            for (to, cost) in self.steps(from) {
                costs[to] =
                    costs[from].map(|so_far| so_far + cost).into_iter().chain(costs[to]).min();
            }
        }
        costs
    }

    fn cost_of(&self, route: &[usize]) -> usize {
        route.iter().tuple_windows().map(|(&from, &to)| self.0[(from, to)].unwrap()).sum()
    }
}

#[derive(Debug)]
struct Task {
    graph: Graph,
    starts: Vec<usize>,
    goals: Vec<usize>,
}

impl Task {
    fn starts(&self) -> Vec<usize> {
        self.starts.clone()
    }

    fn is_goal(&self) -> impl Fn(usize) -> bool + Copy {
        |state| self.goals.contains(&state)
    }

    fn capped(self, least: usize, most: usize) -> Self {
        Self { graph: self.graph.capped(least, most), ..self }
    }

    fn least(&self) -> Option<usize> {
        let costs = self.graph.relaxed(&self.starts);
        self.goals.iter().filter_map(|&goal| costs[goal]).min()
    }

    /// Never too high, but exact only at every other state, so it can fall faster than a step.
    fn uneven_estimate(&self) -> impl Fn(usize) -> usize {
        let left = self.graph.reversed().relaxed(&self.goals);
        move |state| if state % 2 == 1 { left[state].unwrap_or(99) } else { 0 }
    }

    fn check_route(&self, cost: Option<usize>, route: Option<Vec<usize>>) {
        assert_eq!(cost, self.least(), "{self:?}");
        assert_eq!(route.as_ref().map(|route| self.graph.cost_of(route)), cost, "{self:?}");
        if let Some(route) = route {
            assert!(
                self.starts.contains(&route[0]) && self.goals.contains(&route[route.len() - 1])
            );
        }
    }

    fn check(&self, found: &Found<impl Space<State = usize>>) {
        self.check_route(found.cost(), found.route());
        assert_eq!(found.goal(), found.route().and_then(|mut route| route.pop()));
        let told =
            (0..self.graph.states()).filter_map(|state| Some((state, found.cost_to(state)?)));
        assert!(found.reached().sorted().eq(told));
        for (state, least) in self.graph.relaxed(&self.starts).into_iter().enumerate() {
            if self.goals.is_empty() || found.cost_to(state).is_some() {
                assert_eq!(found.cost_to(state), least, "{self:?}");
                assert_eq!(found.route_to(state).map(|route| self.graph.cost_of(&route)), least);
            }
        }
    }
}

/// Every graph of three states whose steps cost 0, 1 or 3, with several choices of ends.
fn small_tasks() -> impl Iterator<Item = Task> {
    let ends: [[&[usize]; 2]; 6] =
        [[&[0], &[2]], [&[0], &[]], [&[], &[0]], [&[0, 1, 0], &[2]], [&[0], &[1, 2]], [&[1], &[1]]];
    let graphs =
        itertools::repeat_n([None, Some(0), Some(1), Some(3)], 6).multi_cartesian_product();
    iproduct!(graphs, ends).map(|(mut costs, [starts, goals])| {
        let cost = |step: Point| if step.row == step.column { Some(1) } else { costs.remove(0) };
        let graph = Graph(Grid::from_fn(Size::square(3), cost));
        Task { graph, starts: starts.to_vec(), goals: goals.to_vec() }
    })
}

/// Graphs with about three steps a state, whose costs reach every level of the radix queue.
fn random_tasks(count: u32, states: usize) -> impl Iterator<Item = Task> {
    let mut random = fastrand::Rng::with_seed(1);
    (0..count).map(move |index| {
        let most = if index % 2 == 0 { 2 } else { 1 << (index % (usize::BITS - 8)) };
        let cost = |_| (random.usize(..states) < 3).then(|| random.usize(..=most));
        let graph = Graph(Grid::from_fn(Size::square(states), cost));
        let starts = (0..random.usize(1..3)).collect();
        Task { graph, starts, goals: (states - random.usize(..3)..states).collect() }
    })
}

fn tasks() -> impl Iterator<Item = Task> {
    small_tasks().chain(random_tasks(1000, 7)).chain(random_tasks(120, 50))
}

#[test]
fn bfs_from_one_end_and_from_both() {
    for task in tasks().map(|task| task.capped(1, 1)) {
        let Task { graph, goals, .. } = &task;
        task.check(&search::bfs(graph.states(), task.starts(), graph.unit_steps(), task.is_goal()));
        task.check(&search::bfs(Hashed::new(), task.starts(), graph.unit_steps(), task.is_goal()));
        let back = graph.reversed();
        let [there, back] = [graph, &back].map(Graph::unit_steps);
        let route =
            search::bidirectional_bfs(Hashed::new(), task.starts(), there, back, goals.clone());
        task.check_route(route.as_ref().map(|route| route.cost), route.map(|route| route.states));
    }
}

#[test]
fn a_step_that_is_not_open_is_not_taken() {
    for task in tasks() {
        let states = task.graph.states();
        let row = |from| task.graph.0.row(from).iter().enumerate();
        let moves = |from, next: &mut Moves<usize>| {
            row(from).for_each(|(to, cost)| next.push_if(cost.is_some(), to, cost.unwrap_or(0)));
        };
        task.check(&search::dijkstra(states, task.starts(), moves, task.is_goal()));
        let hashed = search::bfs(Hashed::new(), task.starts(), task.graph.offers(), task.is_goal());
        let numbered = search::bfs(states, task.starts(), task.graph.offers(), task.is_goal());
        let task = task.capped(1, 1);
        task.check(&hashed);
        task.check(&numbered);
    }
}

#[test]
fn zero_one_bfs() {
    for task in tasks().map(|task| task.capped(0, 1)) {
        let graph = &task.graph;
        let steps = |from| graph.steps(from);
        let is_goal = task.is_goal();
        task.check(&search::zero_one_bfs(
            graph.states(),
            task.starts(),
            |at, next| next.extend(steps(at)),
            is_goal,
        ));
        task.check(&search::zero_one_bfs(
            Hashed::new(),
            task.starts(),
            |at, next| next.extend(steps(at)),
            is_goal,
        ));
    }
}

#[test]
fn dijkstra_and_a_star() {
    for task in tasks() {
        let states = task.graph.states();
        let moves = task.graph.moves();
        task.check(&search::dijkstra(states, task.starts(), moves, task.is_goal()));
        task.check(&search::dijkstra(
            Hashed::new(),
            task.starts(),
            task.graph.moves(),
            task.is_goal(),
        ));
        let left = task.graph.reversed().relaxed(&task.goals);
        let half = |state: usize| left[state].unwrap_or(usize::MAX) / 2;
        task.check(&search::a_star(states, task.starts(), moves, half, task.is_goal()));
        let found =
            search::a_star(states, task.starts(), moves, task.uneven_estimate(), task.is_goal());
        task.check_route(found.cost(), found.route());
    }
}

/// Every map of up to six cells, and random ones whose tolls reach every level of the radix queue.
fn toll_maps() -> impl Iterator<Item = Grid<Option<usize>>> {
    let mut random = fastrand::Rng::with_seed(1);
    let large = (0..usize::BITS - 8).map(move |bits| {
        Grid::from_fn(size(5, 7), |_| (random.u8(..5) > 0).then(|| random.usize(..=1 << bits)))
    });
    every_grid(4, 6)
        .map(|map| map.map(|&kind| [None, Some(0), Some(1), Some(3)][kind]))
        .chain(large)
}

#[test]
fn dijkstra_on_cells() {
    for tolls in toll_maps().filter(|tolls| tolls.size().area() > 0) {
        let cells = tolls.size().points().collect_vec();
        let last = cells.len() - 1;
        let number = |cell| tolls.size().index_of(cell).unwrap();
        let step = |at: Point| {
            tolls[cells[at.column]].filter(|_| cells[at.row].manhattan(cells[at.column]) == 1)
        };
        for (starts, goals) in [(vec![0], vec![last]), (vec![last / 2, 0, 0], vec![])] {
            let task =
                Task { graph: Graph(Grid::from_fn(Size::square(last + 1), step)), starts, goals };
            let found = search::dijkstra_on_cells(
                tolls.size(),
                task.starts.iter().map(|&start| cells[start]),
                |to| tolls[to],
                |cell| task.is_goal()(number(cell)),
            );
            let route = found.route().map(|route| route.into_iter().map(number).collect());
            task.check_route(found.cost(), route);
            assert!(found.reached().is_sorted_by_key(|(_, cost)| cost));
            if task.goals.is_empty() {
                assert_eq!(found.costs().as_slice(), task.graph.relaxed(&task.starts));
                assert!(found.reached().all_unique());
            }
        }
    }
}

#[test]
fn dijkstra_on_cells_with_a_wide_front_and_after_a_small_search() {
    let hall = size(300, 200);
    let starts = (0..300).step_by(3).map(|row| Point::new(row, 100)).collect_vec();
    for goal in [Point::new(4, 101), Point::new(0, 100), hall.last(), Point::new(150, 98)] {
        let found = search::dijkstra_on_cells(hall, starts.clone(), |_| Some(70), |at| at == goal);
        assert_eq!(found.cost(), starts.iter().map(|start| 70 * start.manhattan(goal)).min());
    }
}

#[test]
fn costs_that_depend_on_the_time() {
    // A step may be taken only at a multiple of its cost plus one.
    let arrival = |now: usize, cost: usize| now.next_multiple_of(cost + 1) + cost;
    for task in tasks().map(|task| task.capped(0, 9)) {
        let graph = &task.graph;
        let mut times = vec![usize::MAX; graph.states()];
        task.starts.iter().for_each(|&start| times[start] = 0);
        for (_, from) in iproduct!(0..graph.states(), 0..graph.states()) {
            let now = times[from];
            for (to, cost) in graph.steps(from).filter(|_| now < usize::MAX) {
                times[to] = times[to].min(arrival(now, cost));
            }
        }
        let least = task.goals.iter().map(|&goal| times[goal]).filter(|&at| at < usize::MAX).min();
        let moves = |from, next: &mut Moves<usize>| {
            let now = next.cost_so_far();
            next.extend(graph.steps(from).map(|(to, cost)| (to, arrival(now, cost) - now)));
        };
        let estimate = task.uneven_estimate();
        let total = |state, now| now + estimate(state);
        let plain = search::dijkstra(graph.states(), task.starts(), moves, task.is_goal());
        let led = search::best_first(graph.states(), task.starts(), moves, total, task.is_goal());
        assert_eq!([plain.cost(), led.cost()], [least; 2], "{task:?}");
    }
}

#[test]
fn a_start_with_a_cost_is_a_step_from_one_more_state() {
    for task in tasks() {
        let (graph, states) = (&task.graph, task.graph.states());
        let starts = task.starts.iter().copied().zip([70_u8, 2, 1]);
        let mut wider = Graph(graph.0.padded(1, None));
        for (start, cost) in starts.clone() {
            // A start that comes twice is cheaper the second time.
            wider.0[(0, start + 1)] = Some(cost.into());
        }
        let found = search::dijkstra_from(states, starts, graph.moves(), |_| false);
        let costs = (0..states).map(|state| found.cost_to(state)).collect_vec();
        assert_eq!(costs, wider.relaxed(&[0])[1..=states], "{task:?}");
    }
}

#[test]
fn the_least_worst_step_is_the_lowest_limit_that_leaves_a_route() {
    for task in small_tasks().chain(random_tasks(1000, 7)) {
        let graph = &task.graph;
        let leaves_a_route = |&limit: &usize| {
            let low = Graph(graph.0.map(|cost| cost.filter(|&cost| cost <= limit)));
            task.goals.iter().any(|&goal| low.relaxed(&task.starts)[goal].is_some())
        };
        let lowest = graph.0.iter().flatten().copied().chain([0]).sorted().find(leaves_a_route);
        let moves = |from, next: &mut Moves<usize>| {
            graph.steps(from).for_each(|(to, cost)| next.push_max(to, cost));
        };
        let found = search::dijkstra(graph.states(), task.starts(), moves, task.is_goal());
        let worst =
            |route: Vec<usize>| route.windows(2).map(|step| graph.cost_of(step)).max().unwrap_or(0);
        assert_eq!([found.cost(), found.route().map(worst)], [lowest; 2], "{task:?}");
    }
}

#[test]
fn ida_star() {
    for task in small_tasks().chain(random_tasks(1000, 7)) {
        let route = search::ida_star(
            task.starts(),
            |from, next| next.extend(task.graph.steps(from)),
            task.uneven_estimate(),
            task.is_goal(),
        );
        task.check_route(route.as_ref().map(|route| route.cost), route.map(|route| route.states));
    }
}

#[test]
fn cheapest_routes_against_a_list_of_all() {
    for task in small_tasks().chain(random_tasks(1000, 7)) {
        let graph = &task.graph;
        let found =
            search::cheapest_routes(graph.states(), task.starts(), graph.moves(), task.is_goal());
        assert_eq!(found.as_ref().map(|found| found.cost()), task.least());
        let Some(found) = found else { continue };
        // A state may be met twice, which is enough to show a free loop and to reach all on it.
        let costs = graph.relaxed(&task.starts);
        let mut open = task.starts.iter().unique().map(|&start| vec![start]).collect_vec();
        let mut all = Vec::new();
        while let Some(route) = open.pop() {
            let last = route[route.len() - 1];
            if Some(graph.cost_of(&route)) > costs[last].min(task.least()) {
                continue;
            }
            if task.goals.contains(&last) {
                all.push(route);
                continue;
            }
            let ways =
                graph.steps(last).filter(|(to, _)| route.iter().filter(|&at| at == to).count() < 2);
            open.extend(ways.map(|(to, _)| [&route[..], &[to]].concat()));
        }
        let count = all.iter().all(|route| route.iter().all_unique()).then_some(all.len());
        assert_eq!(found.count(), count.map(|count| count as u128), "{task:?}");
        assert_eq!(found.count_modulo(2), count.map(|count| count as u64 % 2));
        assert!(found.states().iter().sorted().eq(all.iter().flatten().unique().sorted()));
    }
}

#[test]
fn a_count_that_overflows_still_has_a_remainder() {
    let twice = |from, next: &mut Moves<usize>| next.extend([(from + 1, 1); 2]);
    let routes = |length| search::cheapest_routes(200, [0], twice, |at| at == length).unwrap();
    assert_eq!(routes(127).count(), Some(1 << 127));
    assert_eq!(routes(128).count(), None);
    assert_eq!(routes(130).count_modulo(u64::MAX), Some(4));
    assert_eq!(routes(0).count_modulo(1), Some(0));
}

#[test]
fn spaces_number_each_state_once() {
    let space = (size(2, 3), Headings, 5);
    let states = iproduct!(size(2, 3).points(), Direction::ALL, 0..5).collect_vec();
    assert_eq!(space.count(), states.len());
    for (number, state) in states.into_iter().enumerate() {
        assert_eq!((space.number(&state), space.state(number as u32)), (Some(number), state));
    }
    assert_eq!(space.number(&(Point::new(0, 3), Direction::North, 0)), None);
    assert_eq!(space.number(&(Point::new(0, 0), Direction::North, 5)), None);
}

#[test]
fn hashed_states_survive_growth() {
    let steps = |word: String, next: &mut Steps<_>| {
        if next.cost_so_far() < 14 {
            next.extend([format!("{word}a"), format!("b{word}"), format!("{word}b")]);
        }
    };
    let found = search::bfs(Hashed::new(), [String::new()], steps, |_| false);
    assert_eq!(found.reached().count(), (1 << 15) - 1);
    assert!(found.reached().all(|(word, cost)| word.len() == cost));
    assert_eq!(found.cost_to("c".into()), None);
}

#[test]
fn searches_nest_and_outlive_each_other() {
    let line = |start: usize| {
        search::bfs(20, [start], |at, next| next.extend((at < 19).then_some(at + 1)), |_| false)
    };
    let kept = (0..8).map(line).collect_vec();
    let outer =
        search::bfs(20, [0], |at, next| next.push(at + 1), |at| line(at).reached().count() == 5);
    assert_eq!(outer.goal(), Some(15));
    for (start, found) in kept.into_iter().enumerate() {
        let copy = found.clone();
        drop(found);
        assert_eq!((line(19).cost_to(18), copy.cost_to(19)), (None, Some(19 - start)));
    }
}

#[test]
fn a_small_search_leaves_a_large_space_clean() {
    for (start, goal) in iproduct!(0..9, 0..9) {
        let near = |at: usize| [at.saturating_sub(1), at + 1, at + 2];
        let steps = |at, next: &mut Steps<usize>| next.extend(near(at));
        let moves = |at, next: &mut Moves<usize>| next.extend(near(at).map(|to| (to, 100)));
        let least = if goal < start { start - goal } else { usize::div_ceil(goal - start, 2) };
        assert_eq!(search::bfs(9999, [start], steps, |at| at == goal).cost(), Some(least));
        let found = search::dijkstra(9999, [start], moves, |at| at == goal);
        assert_eq!(found.cost(), Some(least * 100));
    }
}

#[test]
fn great_costs_leave_nothing_for_the_next_search() {
    let great = usize::MAX - 9;
    for _ in 0..3 {
        let moves = |at, next: &mut Moves<usize>| next.push(1, if at == 0 { great } else { 0 });
        assert_eq!(search::dijkstra(2, [0], moves, |at| at == 1).cost(), Some(great));
    }
}

#[test]
fn an_empty_space_has_nothing_to_find() {
    let found = search::bfs(size(3, 0), [], |_, _| {}, |_| true);
    assert_eq!((found.cost(), found.costs()), (None, Grid::filled(size(3, 0), None)));
}

/// The even numbers, of which it has counted too few.
struct Evens;

impl Space for Evens {
    type State = u8;

    fn count(&self) -> usize {
        3
    }

    fn number(&self, state: &u8) -> Option<usize> {
        (state & 1 == 0).then_some(usize::from(state / 2))
    }

    fn state(&self, number: u32) -> u8 {
        number as u8 * 2
    }
}

#[test]
fn mistakes_are_named() {
    let (map, inside, outside) = (size(2, 3), Point::new(1, 2), Point::new(2, 1));
    let free = |_, _: &mut Moves<Size>| {};
    let routes = search::cheapest_routes(map, [inside], free, |_| true).unwrap();
    let messages = [
        blamed(|| search::bfs(map, [outside], |_, _| {}, |_| false)),
        blamed(|| search::bfs(map, [inside], |_, next| next.extend([outside]), |_| false)),
        blamed(|| search::bfs(map, [inside], |_, next| next.push_if(false, outside), |_| false)),
        blamed(|| search::bidirectional_bfs(map, [inside], |_, _| {}, |_, _| {}, [outside])),
        blamed(|| search::zero_one_bfs(map, [outside], |_, _| {}, |_| false)),
        blamed(|| search::a_star(map, [outside], free, |_| 0, |_| false)),
        blamed(|| search::cheapest_routes(map, [outside], free, |_| false)),
        blamed(|| search::dijkstra_on_cells(map, [outside], |_| None, |_| false)),
        blamed(|| grid_core::bfs(map, [outside], |_| [], |_| false)),
        blamed(|| search::dijkstra((map, 4), [(inside, 4)], |_, _| {}, |_| false)),
        blamed(|| search::dijkstra((4, map, 2), [(0, outside, 0)], |_, _| {}, |_| false)),
        blamed(|| search::dijkstra_from(map, [(inside, -1)], free, |_| false)),
        blamed(|| search::dijkstra(2, [0], |_, next| next.push_max(1, -7), |_| false)),
        blamed(|| search::dijkstra(2, [0], |_, next| next.extend([(2, 1)]), |_| false)),
        blamed(|| search::dijkstra_on_cells(map, [inside], |_| Some(usize::MAX), |_| false)),
        blamed(|| search::ida_star([0], |_, next| next.extend([(1, !0)]), |_| 0, |_| false)),
        blamed(|| routes.count_modulo(0)),
        blamed(|| search::bfs(Evens, [1], |_, _| {}, |_| false)),
        blamed(|| search::bfs(Evens, [0], |at, next| next.push(at + 2), |_| false)),
        blamed(|| search::bfs((2, Hashed::new()), [(0, 'a')], |_, _| {}, |_| false)),
        blamed(|| search::bfs(3, [0], |at, next| next.push(at + 1), |_| false)),
        blamed(|| search::bfs((1 << 20, 1 << 20), [], |_, _| {}, |_| false)),
        blamed(|| search::zero_one_bfs(2, [0], |_, next| next.push(1, 2), |_| false)),
        blamed(|| search::dijkstra(9, [0], |at, next| next.push(at + 1, !0 / 3), |_| false)),
    ];
    assert_snapshot!(messages.join("\n"));
}
