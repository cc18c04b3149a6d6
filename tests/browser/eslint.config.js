import js from '@eslint/js';

export default [js.configs.recommended, {
  rules: {
    // tsc knows the browser's and Node's names.
    'no-undef': 'off',
    'curly': ['error', 'multi-line'],
    'eqeqeq': 'error',
    'no-eval': 'error',
    'no-shadow': 'error',
    'no-var': 'error',
    'prefer-const': 'error',
    'no-restricted-properties': ['error', ...['innerHTML', 'outerHTML', 'insertAdjacentHTML'].map(
      property => ({property, message: 'Text from a server or a player must stay text.'}))],
  },
}];
