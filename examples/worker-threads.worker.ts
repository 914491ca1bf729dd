// The CPU-heavy part of worker-threads.ts. Piscina calls the default export on one of its threads.
export interface Task {
  readonly below: number;
}

export default function countPrimes({ below }: Task): number {
  let primes = 0;
  for (let number = 2; number < below; number++) {
    let divisor = 2;
    while (divisor * divisor <= number && number % divisor !== 0) divisor++;
    if (divisor * divisor > number) primes++;
  }
  return primes;
}
