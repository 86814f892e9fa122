const HIDDEN = "[redacted]";
const SECRET_VARIABLE = /(?:^|_)(?:API_?KEY|KEY|TOKEN|SECRET|PASSWORD)$/i;
/** Shorter values are stand-ins such as "ollama", and would match ordinary words. */
const MIN_SECRET_CHARS = 8;

// None of these runs past a quote or a backslash, so redacted JSON is still JSON.
const KEY_SHAPES = /\b(?:sk-(?=[\w*-]*\d)[\w*-]{20,}|AIza[\w-]{30,})|(?<=\bBearer )[\w.~+/=-]{20,}/g;
const URL_CREDENTIALS = /(?<=\bhttps?:\/\/)[^\s"\\/?#]+(?=@)/gi;
const SECRET_PARAMETER =
  /([?&][\w-]{0,40}(?:key|token|secret|password|signature|sig|credential|auth)=)[^\s"'\\&#<>]+/gi;

/** `text` with each of `secrets` hidden, whether it stands plain, in JSON or in a URL. */
export function hide(text: string, secrets: readonly string[]): string {
  return secrets
    .flatMap((secret) => [secret, JSON.stringify(secret).slice(1, -1), encodeURIComponent(secret)])
    .sort((a, b) => b.length - a.length)
    .reduce((rest, secret) => rest.replaceAll(secret, HIDDEN), text);
}

/** `redact` for many texts, as reading the environment costs more than the rest. */
export function redactor(env: NodeJS.ProcessEnv = process.env): (text: string) => string {
  const secrets = Object.entries(env)
    .filter(([name]) => SECRET_VARIABLE.test(name))
    .map(([, value]) => value?.trim() ?? "")
    .filter((value) => value.length >= MIN_SECRET_CHARS);
  return (text) =>
    hide(text, secrets)
      .replace(KEY_SHAPES, HIDDEN)
      .replace(URL_CREDENTIALS, HIDDEN)
      .replace(SECRET_PARAMETER, `$1${HIDDEN}`);
}

/** Hides the values of secret variables, whatever looks like a provider's key, and secrets in URLs. */
export function redact(text: string, env: NodeJS.ProcessEnv = process.env): string {
  return redactor(env)(text);
}
