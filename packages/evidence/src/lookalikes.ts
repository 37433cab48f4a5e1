// Every repetition is bounded or cannot overlap its neighbour, so these stay linear on hostile text.
const CREDENTIALS = [
  /-----BEGIN [A-Z ]{0,30}PRIVATE KEY-----[^-]*(?:-(?!----)[^-]*){0,20}/g,
  /\beyJ[\w-]{8,2000}\.[\w-]{4,}\.[\w-]*/g,
  /\b(?:[sr]k_(?:live|test)_|sk-|gh[pousr]_|github_pat_|glpat-|xox[abprs]-|npm_|whsec_|AIza)[\w-]{10,}/g,
  /\b(?:AKIA|ASIA)[0-9A-Z]{16}\b/g,
  /\bBearer [\w.~+/=-]{8,}/g,
  /\$(?:2[abxy]|argon2(?:id|i|d)|scrypt)\$[\w$=,./+]{20,}/g,
  /(?<=:\/\/)[^\s/:@]{0,100}:[^\s/@]{1,200}(?=@)/g,
  /(?<=(?:password|passwd|secret|token|api[_-]?key)(?:=|["']?: ?["']))[^\s"'&,;]+/gi,
];
const PERSONAL = [
  /[\p{L}\d._%+-]{1,64}@[\p{L}\d-]{1,63}(?:\.[\p{L}\d-]{1,63}){0,8}\.\p{L}{2,24}/gu,
  /\b\d{3}-\d{2}-\d{4}\b/g,
  /(?<![\w+])\+\d(?:[ -]?\d){9,14}\b/g,
  /(?<![\d.])(?:\d{1,3}\.){3}\d{1,3}(?!\.?\d)/g,
];
const CARD_SHAPED = /(?<![\w.-])[3-6](?:[ -]?\d){12,18}(?![\w-])/g;

const CREDENTIAL_KEY =
  /(?:pass(?:word|wd|phrase|code)(?:hash)?|secret|token(?:hash)?|(?:api|private|secret|access)key|authorization|credentials?|cookie|cv[vc]|^pin|^otp|^pwd)$/;
const PERSONAL_KEY =
  /(?:email(?:address)?|phone(?:number)?|^ssn|cardnumber|creditcard|iban|dateofbirth|^dob|ipaddress)$/;

export function looksLikeSecretKey(key: string, personal: boolean): boolean {
  const bare = key.toLowerCase().replace(/[_-]/g, '');
  return CREDENTIAL_KEY.test(bare) || (personal && PERSONAL_KEY.test(bare));
}

function passesLuhn(text: string): boolean {
  const digits = [...text.replace(/\D/g, '')].reverse().map(Number);
  const weighted = digits.map((digit, index) => (index % 2 === 0 ? digit : digit * 2 - (digit > 4 ? 9 : 0)));
  return weighted.reduce((sum, digit) => sum + digit, 0) % 10 === 0;
}

export function maskLookalikes(text: string, personal: boolean, mask: (found: string) => string): string {
  const patterns = personal ? [...CREDENTIALS, ...PERSONAL] : CREDENTIALS;
  const masked = patterns.reduce((current, pattern) => current.replace(pattern, mask), text);
  return personal ? masked.replace(CARD_SHAPED, (digits) => (passesLuhn(digits) ? mask(digits) : digits)) : masked;
}
