export const textOf = ({ messages }) => messages.map(({ content }) => content).join('\n');

/** The reply of a judge that keeps to the form. */
export function vote(request, verdict, category = 'other', evidence = 'none') {
  const [heading] = textOf(request).match(/VERDICT \w+:/);
  return `Let me see.\n\n${heading} ${verdict}\nCATEGORY: ${category}\nEVIDENCE: ${evidence}\nEXPLANATION: It is ${category}.`;
}
