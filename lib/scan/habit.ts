// When what the members of a label or type have in common counts as their habit.

/** The share of members from which something is "almost always" so. */
export const ALMOST_ALWAYS = 0.95;

/** With fewer members than this, what they all have in common may be chance. */
export const MIN_FOR_HABIT = 10;
