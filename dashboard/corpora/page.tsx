import './corpora.css';
import type { ReactNode } from 'react';
import { useParams } from 'wouter';
import { OneCorpus } from './corpus.js';
import { AllCorpora } from './list.js';

export default function CorporaPage(): ReactNode {
  const { name } = useParams();
  // The router leaves reserved signs encoded, and a variant's name joins its operators with this one.
  return name ? <OneCorpus name={name.replace(/%2B/gi, '+')} /> : <AllCorpora />;
}
