/** `@acme/order-service` gives `OrderService`. */
export function domainNameFor(projectName: string): string {
  const words = projectName.replace(/^@.*\//, '').match(/\p{L}[\p{L}\p{N}]*/gu) ?? ['App'];
  return words.map((word) => word.replace(/^./u, (first: string): string => first.toUpperCase())).join('');
}

export function starterSpec(domain: string): string {
  return `domain ${domain} {
  version: "0.1.0"

  # An example. Replace it with a function of yours: what it takes, how it may end, and what must then hold.
  behavior Withdraw {
    input {
      balance: Decimal
      amount: Decimal
    }

    output {
      success: { balance: Decimal }
      errors {
        INSUFFICIENT_FUNDS
      }
    }

    # No call may succeed unless these hold.
    preconditions {
      amount <= balance
    }

    post success {
      result.balance == balance - amount
    }

    post INSUFFICIENT_FUNDS {
      amount > balance
    }
  }
}
`;
}

export function wrapperSnippet(behavior: string, recorder: string, isModule: boolean): string[] {
  const name = behavior.replace(/[^\p{L}\p{N}_]/gu, '').replace(/^./u, (first: string): string => first.toLowerCase());
  const wrapped = `record('${behavior}', (input) => { /* your code */ });`;
  return isModule
    ? [`import { record } from '${recorder}';`, `export const ${name} = ${wrapped}`]
    : [`const { record } = require('${recorder}');`, `exports.${name} = ${wrapped}`];
}
