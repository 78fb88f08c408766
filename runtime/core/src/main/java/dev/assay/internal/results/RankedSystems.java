package dev.assay.internal.results;

import java.util.Map;

/** The report on many systems, each tested against every other. */
public record RankedSystems(Overview overview, Leaderboard corpus, Map<String, Leaderboard> groups) {}
