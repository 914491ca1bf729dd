import { lookup } from 'node:dns/promises';
import { isIP } from 'node:net';
import type { Address, TlsOptions } from '@x/net';
import type { ClusterMetadata } from '@x/protocol';
import type { ClientSettings } from '../config/client-settings.ts';
import { codeOf, reasonOf, reword } from '../failure.ts';
import { inTime, probeKafka, probeMechanisms, probePort, probeTls } from './probes.ts';

export interface Finding {
  step: 'name' | 'port' | 'tls' | 'kafka' | 'token' | 'ticket' | 'sasl' | 'advertised';
  status: 'ok' | 'skipped' | 'failed';
  detail: string;
  /** What to do about a failure. */
  fix?: string;
}

/** The findings end at the first failure; with none, there is `metadata`. */
export interface Walk {
  findings: Finding[];
  metadata?: ClusterMetadata;
}

const ok = (step: Finding['step'], detail: string): Finding => ({ step, status: 'ok', detail });
const skipped = (step: Finding['step']): Finding => ({ step, status: 'skipped', detail: 'not configured' });
const failed = (step: Finding['step'], detail: string, fix: string): Finding => ({
  step,
  status: 'failed',
  detail,
  fix,
});

const CLIENT_CERTIFICATE = 'Give a client certificate that the broker trusts, in ssl.keystore.location.';
const AWS_CREDENTIALS = 'Check the AWS credentials, for example with "aws sts get-caller-identity".';
const ISSUER_STEPS: Readonly<Record<string, Finding['step']>> = {
  TOKEN_PROVIDER_FAILED: 'token',
  KERBEROS_FAILED: 'ticket',
};

/** Takes the steps that a client takes to one address. */
export async function walk(address: Address, client: ClientSettings): Promise<Walk> {
  const findings: Finding[] = [];
  for (const check of [checkName, checkPort]) {
    const finding = await check(address);
    findings.push(finding);
    if (finding.status === 'failed') return { findings };
  }
  const { tls, sasl } = client;
  const secured = tls ? await checkTls(address, tls) : skipped('tls');
  if (secured.status === 'failed') return { findings: [...findings, secured] };

  // One connection covers the remaining steps. Only a failure takes more, to tell whose it is.
  const attempt = await probeKafka(address, client);
  const greeted = [...findings, secured, ok('kafka', 'a Kafka broker answers')];
  if ('metadata' in attempt) {
    const login = sasl ? ok('sasl', `logged in with ${sasl.mechanism}`) : skipped('sasl');
    return { findings: [...greeted, ...credentialsStep(sasl), login], metadata: attempt.metadata };
  }
  const { error, connected } = attempt;
  const issuer = blameIssuer(error);
  if (issuer) return { findings: [...greeted, issuer] };
  const login = await blameSasl(address, client, error, connected);
  // A broker can refuse only a token or a ticket that was issued.
  const issued = codeOf(error) === 'SASL_AUTHENTICATION_FAILED' ? credentialsStep(sasl) : [];
  if (login) return { findings: [...greeted, ...issued, login] };
  const handshake = connected ? undefined : await blameTls(address, tls, error);
  if (handshake) return { findings: [...findings, handshake] };
  const fix = 'Check that this is the port of a Kafka listener for clients, and that the broker has started.';
  return { findings: [...findings, secured, failed('kafka', causeIn(error), fix)] };
}

async function checkName({ host }: Address): Promise<Finding> {
  if (isIP(host)) return ok('name', 'an IP address');
  try {
    const found = await inTime(lookup(host, { all: true }));
    return ok('name', `${host} is ${found.map(({ address }) => address).join(', ')}`);
  } catch (error) {
    const fix =
      'Check the spelling. A private name may need a VPN, or exist only inside Docker or Kubernetes.';
    return failed('name', `${host} does not resolve (${codeOf(error)})`, fix);
  }
}

async function checkPort(address: Address): Promise<Finding> {
  try {
    return ok('port', `${address.port} is open on ${await probePort(address)}`);
  } catch (error) {
    const fix =
      codeOf(error) === 'ECONNREFUSED'
        ? 'Nothing listens there. Check the port, that Kafka is running, and that a container publishes it.'
        : 'Check the firewall, the security group or allow list, and any VPN.';
    return failed('port', `cannot connect to port ${address.port}: ${reasonOf(error)}`, fix);
  }
}

async function checkTls(address: Address, tls: TlsOptions): Promise<Finding> {
  try {
    return ok('tls', await probeTls(address, tls));
  } catch (error) {
    // OpenSSL's message is a line of its source; its reason is the readable part.
    const reason =
      error instanceof Error && 'library' in error && 'reason' in error
        ? String(error.reason)
        : reasonOf(error);
    const fix = tlsFix(codeOf(error) ?? '') ?? (await handshakeFix(address));
    return failed('tls', reason.replace(/; if the root CA.*/, ''), fix);
  }
}

function tlsFix(code: string): string | undefined {
  if (/ALTNAME/.test(code))
    return 'Connect by a name that the certificate lists, or have one issued for this name.';
  if (/EXPIRED|NOT_YET_VALID/.test(code))
    return "Check this machine's clock, or have the certificate renewed.";
  if (/PROTOCOL_VERSION/.test(code))
    return 'The two sides share no version of TLS. Check ssl.enabled.protocols.';
  if (/ALERT/.test(code)) return CLIENT_CERTIFICATE;
  if (/SELF_SIGNED|UNABLE_TO_|CERT/.test(code))
    return "Put the authority that signed the broker's certificate in ssl.truststore.location.";
  return undefined;
}

/** Plaintext is advised only when a broker has answered in it. That probe carries no credentials. */
async function handshakeFix(address: Address): Promise<string> {
  const attempt = await probeKafka(address, {});
  return 'metadata' in attempt || attempt.connected
    ? 'The listener does not use TLS. Use the port for TLS, or set security.protocol to PLAINTEXT or SASL_PLAINTEXT.'
    : "Check that this is the port of a TLS listener, and look in the broker's log.";
}

/** The step in which a third party has issued what the client logs in with, if the mechanism has one. */
function credentialsStep(sasl: ClientSettings['sasl']): Finding[] {
  if (sasl?.mechanism === 'GSSAPI') return [ok('ticket', 'there is a Kerberos ticket for this broker')];
  if (sasl?.mechanism !== 'OAUTHBEARER') return [];
  return [
    ok('token', 'tokenEndpoint' in sasl ? 'the token endpoint gave a token' : "AWS's signer gave a token"),
  ];
}

/** The client's advice for these is its last sentences, and is kept. */
function blameIssuer(error: Error): Finding | undefined {
  const step = ISSUER_STEPS[codeOf(error) ?? ''];
  if (!step) return undefined;
  const said = reword(error.message).replace(/^.*? failed: /, '');
  const [, detail = said, fix] = /^(.*)\. ((?:Check|Set|Run|Install) .*)$/s.exec(said) ?? [];
  return failed(step, detail, fix ?? (step === 'token' ? AWS_CREDENTIALS : "Look in the broker's log."));
}

function loginFix(sasl: ClientSettings['sasl']): string {
  if (sasl?.mechanism === 'GSSAPI')
    return "Check that the broker's keytab is current, and that it maps this principal to a user.";
  if (sasl?.mechanism !== 'OAUTHBEARER')
    return `Check the username and password, and that the user exists for ${sasl?.mechanism}.`;
  return 'tokenEndpoint' in sasl
    ? "Check that the broker trusts this issuer, and expects the token's audience, scope and extensions."
    : 'Check the region, and that the IAM policy allows kafka-cluster:Connect.';
}

async function blameSasl(
  address: Address,
  { tls, sasl }: ClientSettings,
  error: Error,
  connected: boolean,
): Promise<Finding | undefined> {
  switch (codeOf(error)) {
    case 'ILLEGAL_SASL_STATE':
      return failed(
        'sasl',
        'the listener does not use SASL',
        `Set security.protocol to ${tls ? 'SSL' : 'PLAINTEXT'}, or use the port for SASL.`,
      );
    case 'UNSUPPORTED_SASL_MECHANISM':
      return failed(
        'sasl',
        `${sasl?.mechanism} is refused: ${causeIn(error)}`,
        'Set sasl.mechanism to one of those.',
      );
    case 'SASL_AUTHENTICATION_FAILED':
      return failed('sasl', `the login is refused: ${causeIn(error)}`, loginFix(sasl));
  }
  if (sasl)
    return error.message.startsWith('SASL')
      ? failed('sasl', causeIn(error), "Look in the broker's log.")
      : undefined;
  const offered = connected ? await probeMechanisms(address, tls) : undefined;
  const fix = `In a --config file, set security.protocol=${tls ? 'SASL_SSL' : 'SASL_PLAINTEXT'}, sasl.mechanism and sasl.jaas.config.`;
  return offered ? failed('sasl', `the listener demands a login, with ${offered}`, fix) : undefined;
}

async function blameTls(
  address: Address,
  tls: TlsOptions | undefined,
  error: Error,
): Promise<Finding | undefined> {
  // Under TLS 1.3 a broker judges the client's certificate after the handshake has ended for the client.
  if (tls) {
    const expiry = /client certificate .* (expired on .*?)\. /.exec(error.message)?.[1];
    if (expiry)
      return failed(
        'tls',
        `the client certificate ${expiry}`,
        "Renew the one in ssl.keystore.location, or check this machine's clock.",
      );
    const refused =
      codeOf(error) === 'TLS_FAILED' || /closed the connection|ECONNRESET|EPIPE/.test(error.message);
    const detail = tls.cert
      ? 'the broker refuses the client certificate'
      : 'the broker seems to demand a client certificate';
    return refused ? failed('tls', detail, CLIENT_CERTIFICATE) : undefined;
  }
  // Only a peer that speaks TLS can show a certificate that we do not trust, or send an alert.
  const speaksTls = await probeTls(address, {}).then(
    () => true,
    (refusal) => /ALERT|SELF_SIGNED|UNABLE_TO_|CERT/.test(codeOf(refusal) ?? ''),
  );
  const fix = 'In a --config file, set security.protocol to SSL or SASL_SSL.';
  return speaksTls ? failed('tls', 'the listener uses TLS', fix) : undefined;
}

/** The client's message without its opening, which repeats the address, and without its advice. */
function causeIn(error: Error): string {
  return reword(error.message)
    .replace(/^.*? at \S+?( failed)?: /, '')
    .replace(/\. (Check|Set|Use|If|The|This) .*/s, '');
}
