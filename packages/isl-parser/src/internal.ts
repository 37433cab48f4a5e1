// For the other packages of isl. It may change in any release.
export { createIdSource } from './clause-list.js';
export { closestName } from './diagnostics.js';
export { DURATION_UNITS } from './grammar/durations.js';
export { FAILURE_OUTCOMES } from './grammar/phrases.js';
export { effectOf } from './meaning/constraint-table.js';
export { type Place, placeAt } from './meaning/places.js';
export { type Scenario, type ScenarioStep, scenariosOf } from './meaning/scenarios.js';
export { secretsOf } from './meaning/secrets.js';
export { coreOf, hasConstraints, identityOf, isMarkedSecret, isOptional } from './meaning/type-tools.js';
