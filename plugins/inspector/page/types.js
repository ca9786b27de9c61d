/** The shapes of the server's replies, as far as the page reads them. */

/** @typedef {[number, number, number]} Vector */

/**
 * One row of the positions stream.
 * @typedef {object} Body
 * @property {string} id
 * @property {string | null} role Null for a player.
 * @property {number} x
 * @property {number} y
 * @property {number} z
 * @property {number} yaw Degrees; zero faces -Z.
 * @property {number} health From 0 to 1.
 * @property {string | null} flock
 * @property {string | null} state
 * @property {string | null} label
 */

/**
 * @typedef {object} Entity
 * @property {string} id
 * @property {string} [label]
 * @property {string | null} role
 * @property {string} name
 * @property {string | null} state
 * @property {Vector} position
 * @property {number} yaw Degrees.
 * @property {{head_yaw: number}} body
 * @property {number} health
 * @property {number} max_health
 * @property {Record<string, boolean>} flags
 * @property {Record<string, string | null>} targets
 * @property {Record<string, {status: string, left: number}>} [timers]
 * @property {{item: string, count: number}[]} [inventory]
 * @property {string | null} [held]
 * @property {Vector} [leash]
 * @property {Vector[]} [path]
 * @property {{leader: string, size: number, status: string} | null} [flock]
 * @property {{summary: string}} [navigation]
 * @property {Record<string, object>} components
 */

/** @typedef {{found: string | null, wanted: string | null}} Finding */
/** @typedef {Finding & {type: string, status: string}} Outcome */
/** @typedef {Finding & {path: string, matched: boolean, actions?: Outcome[]}} Attempt */
/** @typedef {{type: string, input: number | null, score: number}} Condition */
/** @typedef {{name: string, score: number, chosen: boolean, conditions?: Condition[]}} Option */

/**
 * @typedef {object} Why
 * @property {Attempt[]} instructions
 * @property {string} [note]
 * @property {string} [not_thinking]
 * @property {Outcome | null} body_motion
 * @property {object} [transition]
 * @property {{status: string, run?: {score: number, conditions: Condition[]}}} [evaluator]
 * @property {Option[]} [options]
 */

/** @typedef {{tick: number, why: Why | null, get: {entity: Entity}}} Frame */
/** @typedef {{kind: string, type: string, depth: number, values: Record<string, unknown>}} Part */

/**
 * @typedef {object} Instruction
 * @property {string} path
 * @property {number} depth
 * @property {string} file
 * @property {number} line
 * @property {string | null} name
 * @property {string | null} tag
 * @property {boolean} continues
 * @property {Part[]} parts
 */

/** @typedef {{role: string, file: string, instructions: Instruction[]}} Tree */
/** @typedef {{id: number, who: string, path: string | null, hit: boolean}} Breakpoint */
/** @typedef {{name: string, kind?: string, ms: number, share: number}} Cost */

/**
 * @typedef {object} Stats
 * @property {number} tick
 * @property {number} npcs
 * @property {boolean} paused
 * @property {number} speed
 * @property {number} pack_revision
 * @property {{median: number, p99: number, max: number}} tick_ms
 * @property {{ticks: number, plugins: Cost[], roles: Cost[], elements: Cost[]}} [cost]
 */

/**
 * @typedef {object} Attribute
 * @property {string} [type]
 * @property {string} [of]
 * @property {unknown} [default]
 * @property {string} [help]
 * @property {string} [inert]
 * @property {boolean} [required]
 * @property {boolean} [not_empty]
 * @property {number} [min]
 * @property {number} [above]
 * @property {number} [max]
 * @property {number} [below]
 * @property {string[]} [values]
 * @property {Record<string, Attribute>} [attributes]
 */

/** @typedef {{kind: string, name: string, help: string, attributes: Record<string, Attribute>}} ElementType */

export {};
