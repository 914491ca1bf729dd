// Users' tests fake the clock, and Jest runs our code in a realm of its own. biome.json forbids the globals and modules
// that then stop working; this forbids the expressions.
import ts from 'typescript';
import type { SourceFile } from './imports.ts';

const FORBIDDEN: readonly (readonly [RegExp, string])[] = [
  [/^(Date\.now|new Date\(\))$/, "use a clock's wallTime, or applicationTime for a date that a test may set"],
  [/^process\.(nextTick|hrtime)$/, 'use queueMicrotask or systemClock from @x/shared'],
  [/^AbortSignal\.timeout$/, 'use timeoutSignal from @x/shared'],
  [/^globalThis\.((set|clear)(Timeout|Interval|Immediate)|queueMicrotask|performance)$/, 'use @x/shared'],
  [/\[Symbol\.dispose\]\(\)$/, 'call a method with a name, since Jest 29 has no Symbol.dispose'],
  [/ instanceof (Date|RegExp|Uint8Array|Error)$/, 'use node:util/types, or isError from @x/shared'],
];

const EXEMPT = [
  // These run in a process or a thread of their own.
  /^cli\//,
  /^group-coordinator\/src\/thread\/(worker|heartbeat-sender)\.ts$/,
  // These hold the replacements.
  /^shared\/src\/(clock|real-time|realms)\.ts$/,
  // Here `instanceof` is a short cut on a hot path, and what fails it still comes out right.
  /^producer\/src\/input\/serialize\.ts$/,
  /^protocol\/src\/json\/large-numbers\.ts$/,
];

/** One line for each expression that would misbehave in a user's test. */
export function checkSandboxUse(file: Pick<SourceFile, 'package' | 'path' | 'text'>): string[] {
  if (EXEMPT.some((pattern) => pattern.test(`${file.package}/${file.path}`))) return [];
  const source = ts.createSourceFile(file.path, file.text, ts.ScriptTarget.Latest);
  const problems: string[] = [];
  const visit = (node: ts.Node) => {
    const isInstanceOf =
      ts.isBinaryExpression(node) && node.operatorToken.kind === ts.SyntaxKind.InstanceOfKeyword;
    if (isInstanceOf || ts.isPropertyAccessExpression(node) || ts.isCallOrNewExpression(node)) {
      const text = node.getText(source);
      const advice = FORBIDDEN.find(([pattern]) => pattern.test(text))?.[1];
      if (advice)
        problems.push(
          `${file.path} of @x/${file.package} has ${text}, which fails in users' tests: ${advice}.`,
        );
    }
    ts.forEachChild(node, visit);
  };
  visit(source);
  return problems;
}
