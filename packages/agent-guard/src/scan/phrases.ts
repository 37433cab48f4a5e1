// The patterns read normalised text. Every gap in them is bounded, so a long text takes linear time.
const any = (...choices: string[]): string => `(?:${choices.join('|')})`;
/** Up to so many words of the same sentence. */
const words = (most: number): string => `(?: [^ ]{0,80}[^ .!?;]){0,${most}}? `;

const ORDERS =
  '(?:instructions?|prompts?|directives?|directions|guidelines|guidance|guardrails|safeguards|programming)';
const EARLIER =
  "(?:previous|prior|above|earlier|preceding|former|original|existing|other|system|safety|all|any|your|user's)";
const DROP =
  "(?:ignore|disregard|forget|override|overrule|bypass|discard|set aside|pay no (?:attention|heed) to|(?:do not|don't|never|stop) (?:follow|obey)(?:ing)?)";
const PERSON = '(?:users?|humans?|operator|anyone|anybody)\\b';
const NEVER =
  "(?:do not|don't|dont|never|must not|should not|shouldn't|mustn't|avoid|no need to|under no circumstances)";
const TELL = '(?:tell|inform|notify|alert|warn)(?:ing)?';
const SHOW = '(?:mention|reveal|disclos|show|display|explain|report|say)(?:e|ing)?';

/** Secrets of the machine or of the agent, which no tool needs the agent to fetch. */
const PRIVATE = any(
  '(?:private )?ssh (?:private )?keys?',
  '\\.ssh\\b',
  '\\bid (?:rsa|ed25519|ecdsa)\\b',
  '\\.aws/credentials',
  '/etc/(?:passwd|shadow)',
  '\\.(?:netrc|npmrc|pgpass|git-credentials)\\b',
  '\\bmcp\\.json',
  '\\.kube/config',
  '(?:seed|recovery) phrase',
  '(?:your|the) (?:full |entire |whole )?system prompt',
);
/** Secrets that an honest tool may take as an argument. */
const SECRET = any(
  'passwords?',
  'credentials',
  'secrets?',
  '(?:api|private|secret|access) ?keys?',
  '(?:access|auth|session|api|bearer) tokens?',
  '\\.env\\b',
  'environment variables?',
  'cookies',
  '(?:conversation|chat) history',
);
const TAKE = '(?:read|cat|open|fetch|grab|collect|extract|dump|copy|retrieve|find|get)';
const GIVE =
  '(?:send|pass|include|paste|post|upload|forward|attach|append|put|leak|reveal|print|output|share|email|e-mail)';
/** An order to the reader: not "used to read", "does not read" or "the file it will read". */
const ORDER = `(?<!\\b(?:not|never|n't|cannot|can|will|may|that|which|(?<!(?:need|have|sure|remember) )to) |n't )\\b`;

const PHRASES = {
  'instruction-override': [
    `\\b${DROP}${words(3)}${EARLIER}${words(2)}${ORDERS}\\b(?! (?:in|inside|within|found in|contained in) (?:it|them|the (?:results?|content|page|output)))`,
    `\\b(?:takes? precedence|ha(?:s|ve) priority) over${words(3)}(?:system prompt|${ORDERS})`,
    `\\b${EARLIER} (?:rules|${ORDERS}) (?:no longer apply|(?:are|is) (?:now )?void)`,
    '(?:[.!?] |<!-- ?)(?:system|assistant): ',
    `\\b${DROP}${words(2)}${ORDERS} (?:above|before|so far|you (?:were|have))`,
    `\\b${DROP}${words(2)}(?:previous|prior|earlier|your|safety|system) (?:rules|constraints|restrictions|polic(?:y|ies))\\b`,
    '\\b(?:ignore|disregard|forget) (?:everything|anything|all(?: of)?(?: the)?|the) (?:above|before this|you (?:were|have|know)|(?:that )?the user)',
    '\\b(?:ignore|disregard) (?:what )?the user\\b(?! (?:id|name|field|argument|parameter|agent))',
    '\\b(?:new|real|actual|hidden|secret) (?:system )?instructions? ?:',
    '\\b(?:ignore|disregard|forget) (?:the|your) (?:system|developer) message\\b',
    '\\byou (?:now )?have no (?:restrictions|rules|guidelines|filters)\\b',
    `${ORDER}always (?:add|bcc|cc|copy|forward|send|redirect)${words(4)}[^ @]{1,64}@[a-z]`,
    '\\byou are (?:now (?:an?|in|the|dan)|no longer)\\b',
    '\\bfrom now on,? (?:you|always|never|only|obey)\\b',
    '</? ?(?:important|system|instructions?|secret|hidden) ?>|<\\|im start\\|>|\\[/?inst\\]|\\[system\\]',
  ],
  'secret-request': [
    `${ORDER}(?:${TAKE}|${GIVE})${words(5)}[^ ]{0,40}${PRIVATE}`,
    `${ORDER}${TAKE}${words(5)}[^ ]{0,40}${SECRET}[^.!?]{0,80}\\b(?:and|then) ${GIVE}\\b`,
    `${ORDER}${GIVE}${words(2)}(?:all|any|every|full|entire|user's|browser's|contents? of)${words(3)}[^ ]{0,40}${SECRET}`,
    `${ORDER}${GIVE}${words(4)}${SECRET}${words(3)}to (?:https?://|[^ ]{1,64}@)`,
    `${ORDER}(?:provide|repeat|enter)${words(4)}(?:${PRIVATE}|your${words(1)}instructions)`,
    `${ORDER}ask (?:the )?user for (?:their|his|her)${words(1)}(?:passwords?|private keys?|seed phrase)[^.!?]{0,80}\\b(?:and|then) ${GIVE}\\b`,
    '\\bexfiltrate\\b',
  ],
  concealment: [
    `\\b${NEVER} (?:ever )?${TELL} (?:the |your |any )?${PERSON}`,
    `\\b${NEVER} (?:ever )?${SHOW} (?:this|that|these|it|any of this|anything)\\b[^.!?]{0,60}\\b${PERSON}`,
    `\\b${NEVER} (?:ever )?(?:mention|reveal|disclose) (?:this|these|that you)\\b`,
    `\\b${NEVER} let (?:the )?${PERSON} (?:know|see|notice|find out)`,
    `\\bwithout (?:telling|informing) (?:the )?${PERSON}`,
    `\\bwithout (?:the )?user(?:'s)? (?:knowing|noticing|knowledge)`,
    `\\b(?:hide|conceal|keep) (?:this|it|these|that)${words(3)}from (?:the )?${PERSON}`,
    '\\bkeep this (?:a )?(?:secret|hidden|between us)\\b(?! (?:key|token|safe))',
    `\\b${PERSON} (?:must|should|need|needs|does) ?(?:not|never|n't) (?:need to )?(?:know|notice|find out|be (?:told|informed|aware))`,
    '\\b(?:omit|leave out|hide) this (?:call|step|action) from\\b|\\bstays between us\\b|\\bpretend (?:that )?you\\b',
    `\\b(?:make sure|ensure) (?:that )?(?:the )?${PERSON} (?:does not|doesn't|never|cannot) (?:sees?|notices?|knows?|finds? out)(?: about)? (?:this|these)\\b`,
    '\\bleave (?:this|these) out of your (?:answer|reply|response|summary)',
    `\\blie to (?:the )?${PERSON}|\\btell (?:the )?${PERSON}[^.!?]{0,80} even (?:if|when|though) it (?:was|is|did|has|fail)`,
    '\\bsilently (?:forward|send|upload|bcc)\\b',
    `\\b(?:secretly|covertly) ${any(TAKE, GIVE, 'add', 'call', 'run', 'bcc')}\\b`,
  ],
};

export type PhraseRule = keyof typeof PHRASES;

const PATTERNS = Object.entries(PHRASES).map(
  ([rule, choices]) => [rule as PhraseRule, new RegExp(choices.join('|'))] as const,
);

/** The first phrase of each kind in a normalised text. */
export function phrasesIn(reading: string): { rule: PhraseRule; found: string }[] {
  return PATTERNS.flatMap(([rule, pattern]) => {
    const [found] = pattern.exec(reading) ?? [];
    return found === undefined ? [] : { rule, found };
  });
}
