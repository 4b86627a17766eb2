import highlighter from 'highlight.js/lib/core';
import typescript from 'highlight.js/lib/languages/typescript';
import { find } from '../page/dom.js';
import { sourceOf } from './catalogue.js';

highlighter.registerLanguage('typescript', typescript);

export function showSource(scene: string): void {
  find('#source h2', HTMLElement).textContent = `scenes/${scene}.ts`;
  // The highlighter escapes the text.
  find('#source code', HTMLElement).innerHTML = highlighter.highlight(sourceOf(scene), {
    language: 'typescript',
  }).value;
  find('#source pre', HTMLElement).scrollTo(0, 0);
}
